package main

import (
	"bufio"
	"encoding/hex"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Go's fuzzer does not see what the code compares with, so the oracle reads that in the source.
func constantsOptions() []string {
	const files = `{{if not .Standard}}{{range .GoFiles}}--constants={{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	lines, _ := exec.Command("go", "list", "-deps", "-f", files).Output() // OSS-Fuzz has no go.
	return strings.FieldsFunc(string(lines), func(c rune) bool { return c == '\n' })
}

func startOracle() func(line string) string {
	// OSS-Fuzz has it beside the target.
	program, err := exec.LookPath(filepath.Dir(must(os.Executable())) + "/wirecheck/bin/wirecheck")
	if err != nil {
		program = "wirecheck"
	}
	oracle := exec.Command(program, append([]string{"oracle"}, constantsOptions()...)...)
	oracle.Stderr = os.Stderr
	in, out := must(oracle.StdinPipe()), bufio.NewReader(must(oracle.StdoutPipe()))
	must(oracle, oracle.Start())
	return func(line string) string {
		must(fmt.Fprintln(in, line))
		return must(out.ReadString('\n'))
	}
}

var (
	starting sync.Once
	exchange func(line string) string
)

// FuzzConformance has `wirecheck oracle` make a request of each input, and judge the reply.
func FuzzConformance(f *testing.F) {
	starting.Do(func() {
		_ = flag.Set("test.fuzzminimizetime", "0s") // The oracle shrinks a failure itself.
		exchange = startOracle()
	})
	f.Add([]byte("a seed"))
	f.Fuzz(func(t *testing.T, input []byte) {
		line := exchange(hex.EncodeToString(input))
		for line[0] >= '0' && line[0] <= '9' {
			line = exchange(answer(line))
		}
		if line != "pass\n" {
			t.Fatal("\n" + strings.ReplaceAll(line, "\t", "\n"))
		}
	})
}
