// Command stress does all that makes the runtime read its table of functions: it moves stacks,
// through reflect too, collects garbage, and recovers from panics.
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

func descend(depth int, below func(int, *int) int, total *int) (sum int) {
	defer func() {
		if fault := recover(); fault != nil {
			fmt.Println(fault)
		}
		sum++
	}()
	held := []int{depth}
	if depth == 0 {
		runtime.GC()
		return held[*total]
	}
	return below(depth-1, total) + held[0]
}

func main() {
	var step func(int, *int) int
	step = reflect.MakeFunc(reflect.TypeOf(step), func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(descend(int(args[0].Int()), step, args[1].Interface().(*int)))}
	}).Interface().(func(int, *int) int)
	index := 7
	fmt.Println(step(200, &index))
}
