// The plainest compiled hook. It stands in for hook libraries in Go.
package main

import (
	"encoding/json"
	"os"
	"strings"
)

func main() {
	var event struct {
		Input struct {
			Command  string `json:"command"`
			FilePath string `json:"file_path"`
			Content  string `json:"content"`
		} `json:"tool_input"`
	}
	if json.NewDecoder(os.Stdin).Decode(&event) != nil {
		os.Exit(2)
	}
	answer := map[string]any{}
	for _, text := range []string{event.Input.Command, event.Input.FilePath, event.Input.Content} {
		if strings.Contains(text, "rm -rf") {
			answer["hookSpecificOutput"] = map[string]string{
				"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "Not that",
			}
		}
	}
	if json.NewEncoder(os.Stdout).Encode(answer) != nil {
		os.Exit(2)
	}
}
