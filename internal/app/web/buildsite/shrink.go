package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	wasmHeaderSize   = 8
	dataSection      = 11
	constantOpcode   = 0x41
	endOpcode        = 0x0b
	segmentOfMemory0 = 0
)

var errLayout = errors.New("the engine is not laid out as Go's linker is known to do it")

// shrink makes a module compress better. Go's linker cuts the initial memory into 100,000
// segments, whose headers cost more after gzip than the zeros between them. So they become one,
// which edit may change.
func shrink(module []byte, edit func(memory []byte) error) ([]byte, error) {
	out := bytes.Clone(module[:wasmHeaderSize])
	for rest := cursor(module[wasmHeaderSize:]); len(rest) > 0; {
		id := rest.take(1)[0]
		section := rest.take(rest.number())
		if id == dataSection {
			memory, err := initialMemory(section)
			if err := errors.Join(err, edit(memory)); err != nil {
				return nil, err
			}
			const segments, address = 1, 0
			section = appendSized([]byte{segments, segmentOfMemory0, constantOpcode, address, endOpcode}, memory)
		}
		out = appendSized(append(out, id), section)
	}
	return out, nil
}

func initialMemory(section cursor) ([]byte, error) {
	var memory []byte
	for range section.number() {
		if !bytes.Equal(section.take(2), []byte{segmentOfMemory0, constantOpcode}) {
			return nil, errLayout
		}
		address := section.number()
		section.take(1) // endOpcode
		content := section.take(section.number())
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory, nil
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

// A cursor is the bytes that are still to be read.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

// number reads an integer in LEB128 that is not negative.
func (c *cursor) number() int {
	value, size := binary.Uvarint(*c)
	c.take(size)
	return int(value)
}
