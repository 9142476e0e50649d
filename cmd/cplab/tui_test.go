package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

const (
	enter = "\r"
	tab   = "\t"
	esc   = "\x1b"
	up    = "\x1b[A"
	down  = "\x1b[B"
	left  = "\x1b[D"
)

// busy matches the status line of a step that is still running.
var busy = regexp.MustCompile(`(?m)^ [|/\\-] (working|running|checking|请稍候|正在[运执检])`)

func TestLessonFromFirstScreenToPassed(t *testing.T) {
	u := newUser(t)
	tty := u.open("learn", "xds/unchanged-version")
	tty.see("Create one in cplab-workspace?")
	tty.press(enter, "A client that is up to date")
	tty.press(enter, "in sync", "replies  blue blue blue")
	tty.press(enter, "Move to green")
	tty.press(enter, "Who answers")
	tty.press("b", "Your goal: Put green")

	// A publish that works is stale only in passing. The student's own version then reaches the goal.
	tty.press("xds publish edge-a shop.yaml green.yaml --version own"+enter, "release-17 -> own", "in sync")
	tty.press("hint"+enter, "Your goal", "Hint: Change the file")
	tty.press("xds publish edge-a shop.yaml blue.yaml --version own"+enter, "Goal reached", "Press enter to go on")
	tty.press(enter, "STALE", `"release-17" == "release-17"`, "You predicted: green answers")

	// Improvising, with completion and history, and then returning to the step.
	tty.press(":", "help lists the commands")
	tty.press("xds pub"+tab+tab+"shop.y"+tab+"gr"+tab, ": xds publish edge-a shop.yaml green.yaml")
	tty.press("--version mine"+enter, "release-17 -> mine", "in sync")
	tty.press(up, ": xds publish edge-a shop.yaml green.yaml --version mine")
	tty.press(esc, "Press r to return")
	tty.press("r", "STALE", "never told")

	// An event opens to its message.
	tty.press("t", "-> ACK EDS")
	tty.press(home, ">   1 lab")
	tty.press(strings.Repeat(down, 6), ">   7 old")
	tty.press(enter, "route_config_name: shop-routes")
	tty.press("q", "enter open")
	tty.press(esc, "never told")

	// Back rebuilds the earlier state, and a wider window adds the text and the timeline.
	tty.press(left+left+left+left, "in sync", "waits for something else")
	tty.resize(160, 48)
	tty.see("A client that is up to date", "CACHE (key edge-a)", "-> ACK EDS")
	tty.resize(30, 8)
	tty.see("Enlarge")
	tty.resize(80, 24)
	for _, page := range [][2]string{
		{enter, "Move to green"}, {enter, "Who answers"}, {"a", "Your goal"}, {"show me" + enter, "One way to do it"},
		{enter, "As you predicted"}, {enter, "A second client"}, {enter, "Who answers the new"},
		{"b", "green green green"}, {enter, "Change only the version"}, {enter, "Watches woken: 8"}, {enter, "Edit, and save"},
		{enter, "should be sent green, but still has blue"}, {"h", "Hint 1"},
	} {
		tty.press(page[0], page[1])
	}

	// Each save is checked, here by an editor that renames.
	file := filepath.Join(u.dir, "cplab-workspace/exercises/xds/unchanged-version/version.go")
	starter, err := os.ReadFile(file)
	check(t, err)
	save := func(body string) {
		check(t, os.WriteFile(file+"~", []byte(strings.Replace(string(starter), "return release, nil", body, 1)), 0o644))
		check(t, os.Rename(file+"~", file))
	}
	save("return relaese, nil")
	tty.see("exercises/xds/unchanged-version/version.go:16:9: undefined: relaese")
	save("calls++\n\tif calls%1000 == 0 {\n\t\tprintln(\"my\", calls)\n\t}\n\treturn \"call-\" + string('一'+calls), nil\n}\n\nvar calls rune\n\nfunc _() {")
	tty.see("followed every change", "Your code printed", "my 3000")
	tty.press(tab, "[xds]", "-> call-", "The exercise passes.")
	tty.press(esc, "followed every change")

	tty.press(enter, "code's cache.") // what it printed has made the page long
	tty.press(enter, "Question 1 of 2")
	tty.press("a", "Not quite")
	tty.press("ｂ", "Right.")
	tty.press(enter, "Question 2 of 2")
	tty.press("3", "Right.")
	tty.press(enter, "Lesson passed", "Question 1: wrong at first. Question 2: right first time.", "Next: xds/orphan-endpoints")
	tty.press("l", "Lessons: 1 of", "passed")
	tty.press("\x03")
	tty.exitsCleanly()
	if list := u.run(binary, "-C", "cplab-workspace", "list"); !regexp.MustCompile(`passed +xds/unchanged-version`).MatchString(list) {
		t.Errorf("the lesson is not listed as passed:\n%s", list)
	}
}

func TestFreeLabShowsWhatASecondTerminalDoes(t *testing.T) {
	u := newUser(t)
	lab := u.open("up", "crd")
	lab.see("The controller lab", "[ ] Have the schema refuse", "[goals] objects")
	lab.press(tab, "WANTED", `1 "gateway ready"`)
	viewer := u.open("watch", "--lang", "zh-CN")
	viewer.see("期望")

	u.run(binary, "do", "object", "patch", "gi/demo", "spec.message=by-do")
	lab.see(`2 "by-do"`, "in sync")
	viewer.see(`2 "by-do"`, "已同步")
	if _, err := exec.LookPath("kubectl"); err == nil {
		u.run("sh", "-c", `eval "$(cplab env)" && kubectl patch gi demo --type merge -p '{"spec": {"message": "by-kubectl"}}'`)
		lab.see(`3 "by-kubectl"`, "in sync")
	}
	u.run(binary, "do", "controller", "pause")
	u.run(binary, "do", "object", "patch", "gi/demo", "spec.replicas=3")
	lab.see("Goal reached: Leave observedGeneration behind")
	lab.press(enter, "[✓] Leave observedGeneration", "[ ] Make status claim")
	viewer.press("q")
	viewer.exitsCleanly()
	lab.press("q")
	lab.exitsCleanly()
}

func TestAnOrphanIsMadeAtThePromptAlone(t *testing.T) {
	u := newUser(t)
	u.editor = "sed -i.bak s/orders/ghost/"
	tty := u.open("up", "xds")
	tty.see("Things to try", "green.yaml")
	tty.press("c", "Your goal: Publish an orphan")
	// What is typed while help is open reaches the prompt.
	tty.press("help"+enter, "This lab uses:", "xds publish KEY FILE...")
	tty.press("edit gr"+tab+enter, "Commands can now name my-green.yaml")
	tty.press("xds publish k shop.yaml blue.yaml my-green.yaml --version v1"+enter, "Goal reached", "ghost", "ORPHAN")
	tty.press("glossary orphans"+enter, "A resource that nothing refers to")
	tty.press("view lay"+tab+enter, "[layers]")
	tty.press("q")
	tty.exitsCleanly()
}

func TestNotesStartFirstAndFollowEachDemo(t *testing.T) {
	u := newUser(t)
	notes := u.open("watch", "--notes")
	for _, demo := range [][2]string{{"serve", "A client that is up to date"}, {"newcomer", "A second client"}} {
		notes.see("Waiting for cplab demo")
		tty := u.open("demo", "xds/unchanged-version", "--step", demo[0])
		tty.see(demo[1])
		notes.see(demo[1])
		tty.press("q")
		tty.exitsCleanly()
	}
	notes.press("q")
	notes.exitsCleanly()
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			u := newUser(t)
			tty := u.open("up", "xds")
			tty.see("Things to try")
			check(t, tty.process.Process.Signal(signal))
			tty.exitsCleanly()
			if left := processesUsing(u.dir); len(left) > 0 {
				t.Errorf("processes are left: %v", left)
			}
		})
	}
}
