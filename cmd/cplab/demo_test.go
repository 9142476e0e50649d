package main_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"
)

const (
	pageDown = "\x1b[6~"
	pageUp   = "\x1b[5~"
	home     = "\x1b[H"
	f5       = "\x1b[15~"
)

var update = flag.Bool("update", false, "rewrite the capture in the README")

func TestDemoIsPresentedRecordedAndReplayed(t *testing.T) {
	u := newUser(t)
	tty := u.open("demo", "xds/unchanged-version", "--step", "break", "--record", "talk.jsonl")
	tty.see("Move to green")
	notes := u.open("watch", "--notes")
	notes.see("It will show: New content, same version")
	tty.press(pageDown, "Who answers")
	tty.press(pageDown, "Your goal")
	tty.press(pageDown, "One way to do it")
	tty.press(pageDown, "STALE", "What happened: blue answers")

	// A surprise question: edit the step's file, publish it, and return to the script.
	u.run("sh", "-c", `file=$(echo cplab-*/tmp*/files/green.yaml); sed s/green.port/blue.port/ $file >edited && cp edited $file`)
	tty.press(":", "help lists")
	tty.press("xds publish edge-a shop.yaml green.yaml --version surprise"+enter, "green -> blue", "in sync")
	tty.press(esc, "Press r to return")
	tty.press(f5, "blue -> green", "STALE")

	tty.press(pageUp, "Your goal")
	tty.press(home, "A client that is up to date")
	notes.see("A client that is up to date")
	notes.press("q")
	notes.exitsCleanly()
	tty.press("q")
	tty.exitsCleanly()

	replay := u.open("--ascii", "replay", "talk.jsonl")
	replay.see("Move to green", "step 1/")
	for !strings.Contains(replay.text(), "never told") {
		replay.step(pageDown)
	}
	replay.press("w", "version did not")
	replay.press("q", "never told")
	replay.press("t", "-> ACK EDS", "^v select")
	replay.press(home+strings.Repeat(down, 6), ">   7 old")
	replay.press(enter, "route_config_name: shop-routes")
	replay.press("q", "enter open")
	replay.press(pageUp, "never told")
	replay.press(pageUp, "Your goal", "replies  blue", "in sync")
	replay.press("q")
	replay.exitsCleanly()
}

var stepNumber = regexp.MustCompile(`step \d+/`)

// step presses a key that changes the step number, and waits for the whole new screen.
func (tty *terminal) step(key string) {
	tty.t.Helper()
	before := stepNumber.FindString(tty.text())
	tty.press(key + "?")
	tty.see("restart the lesson")
	tty.press("q", "PgUp back")
	if stepNumber.FindString(tty.text()) == before {
		tty.t.Fatalf("there is no step after %s", before)
	}
}

// TestReadmeCapture keeps the README's picture a real one. make capture rewrites it.
func TestReadmeCapture(t *testing.T) {
	tty := newUser(t).open("demo", "xds/unchanged-version", "--step", "newcomer", "--theme", "terminal")
	tty.see("A second client")
	tty.press(pageDown, "Who answers the new client?")
	tty.press("a", "You predicted", "green green green", "STALE", "both report release-17")
	capture := regexp.MustCompile(`(?m) +$`).ReplaceAllString(tty.text(), "")
	tty.press("q")
	tty.exitsCleanly()

	const name = "../../README.md"
	readme, err := os.ReadFile(name)
	check(t, err)
	fresh := regexp.MustCompile("(?s)```text\n.*?```").ReplaceAllLiteralString(string(readme), "```text\n"+strings.TrimRight(capture, "\n")+"\n```")
	if *update {
		check(t, os.WriteFile(name, []byte(fresh), 0o644))
	} else if fresh != string(readme) {
		t.Errorf("the README's capture is outdated; run make capture. The screen is now:\n%s", capture)
	}
}
