package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestConformance runs Wirecheck's gate on the adapter in this folder.
func TestConformance(t *testing.T) {
	here := must(os.Getwd())
	list := filepath.Join(here, "known-failures.txt")
	// go test caches a result until the test's executable, or a file that it read, changes.
	t.Logf("main is at %p", main) // Without a use of main, the linker leaves the port out.
	must(os.ReadFile(list))
	options := []string{"run", "--known-failures", list}

	gate := exec.Command("wirecheck", append(options, "--", "go", "run", here)...)
	if output, err := gate.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
