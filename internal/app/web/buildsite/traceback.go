package main

import (
	"bytes"
	"encoding/binary"
)

// knownGo is the version whose runtime.pcHeader and runtime._func are described below. Under any
// other the engine keeps its tracebacks, and is larger.
const knownGo = "go1.26."

const tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

type tableHeader struct {
	_, Functions, _, _                    uint64
	Names, Units, Files, Values, Function uint64 // where each part starts
}

type function struct {
	Entry, Name, Arguments, DeferReturn uint32
	StackDepths, Files, Lines           uint32 // where each starts among the values
	OtherValues, Unit, FirstLine        uint32
	Flags                               [3]byte
	DataCount                           uint8
}

// A function is followed by where its other values start, and then its data. These print its arguments.
const (
	argumentLiveness = 3 // abi.PCDATA_ArgLiveIndex
	argumentLayout   = 5 // abi.FUNCDATA_ArgInfo, with FUNCDATA_ArgLiveInfo next
	noData           = ^uint32(0)
)

// dropTracebacks zeroes the names, files, lines and arguments of functions, which serve only to print
// a stack. Go's linker has no flag for it. What the collector and recover need is kept.
func dropTracebacks(memory []byte) error {
	start := bytes.Index(memory, []byte(tableStart))
	if start < 0 {
		return errLayout
	}
	table, order := memory[start:], binary.LittleEndian
	var header tableHeader
	if _, err := binary.Decode(table, order, &header); err != nil {
		return err
	}
	names, values, functions := table[header.Names:header.Units], table[header.Values:header.Function], table[header.Function:]
	oldNames, oldValues := bytes.Clone(names), bytes.Clone(values)
	clear(table[header.Names:header.Function])
	for i := range header.Functions {
		record := functions[order.Uint32(functions[8*i+4:]):]
		var f function
		size, err := binary.Decode(record, order, &f)
		if err != nil {
			return err
		}
		copy(values[f.StackDepths:], sequenceAt(oldValues, f.StackDepths))
		for other := range int(f.OtherValues) {
			slot := record[size+4*other:]
			if other == argumentLiveness {
				order.PutUint32(slot, 0)
			}
			copy(values[order.Uint32(slot):], sequenceAt(oldValues, order.Uint32(slot)))
		}
		for data := argumentLayout; data < min(int(f.DataCount), argumentLayout+2); data++ {
			order.PutUint32(record[size+4*(int(f.OtherValues)+data):], noData)
		}
		// The runtime knows the stubs of package reflect by their names, when it moves a stack.
		if name, _, _ := bytes.Cut(oldNames[f.Name:], []byte{0}); bytes.HasPrefix(name, []byte("reflect.")) {
			copy(names[f.Name:], name)
		} else {
			f.Name = 0
		}
		f.Files, f.Lines, f.Unit, f.FirstLine = 0, 0, 0, 0
		if _, err := binary.Encode(record, order, f); err != nil {
			return err
		}
	}
	return nil
}

// sequenceAt returns pairs of numbers up to the zero that ends them. At 0 there are none.
func sequenceAt(values []byte, at uint32) []byte {
	rest := cursor(values[at:])
	for more := at != 0; more; more = rest[0] != 0 {
		rest.number()
		rest.number()
	}
	return values[at : len(values)-len(rest)]
}
