// Command mutate makes small wrong answers from each lesson's reference, and checks that the
// lesson refuses them. Run it at the root of the checkout, as make mutate does.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"time"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/runner/linked"
)

// leastKilled is the share of the mutants that must fail, counting those that behave the same.
const leastKilled = 0.95

var (
	lessonFlag = flag.String("lesson", "", "only the lessons whose id matches this `regexp`")
	onlyFlag   = flag.String("only", "", "only the mutants whose name matches this `regexp`")
	verbose    = flag.Bool("v", false, "print each mutant's verdict")
	jobs       = flag.Int("jobs", 2*runtime.GOMAXPROCS(0), "how many labs to run at once")
	patience   = flag.Duration("patience", 5*time.Second, "how long to wait for a mutant that hangs, outside the projects")
)

func main() {
	runner.RunIfChild(linked.Programs())
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	lessons, err := regexp.Compile(*lessonFlag)
	if err != nil {
		return err
	}
	only, err := regexp.Compile(*onlyFlag)
	if err != nil {
		return err
	}
	tree := os.DirFS(".")
	all, err := course.Load(tree)
	if err != nil {
		return err
	}
	labs := script.Labs{Builder: runner.NewBuilder(tree)}
	defer labs.Builder.Close()

	var killed, tried, problems int
	for _, lesson := range all.Lessons() {
		if lesson.Exercise() == nil || !lessons.MatchString(lesson.ID) {
			continue
		}
		if labs.Patience = *patience; lesson.Project {
			labs.Patience = 0 // its stages have their own, and one holds a request for longer than this
		}
		result, err := try(ctx, tree, labs, lesson, only)
		if err != nil {
			return fmt.Errorf("%s: %w", lesson.ID, err)
		}
		fmt.Printf("%-28s %3d of %3d killed\n", lesson.ID, result.killed, result.tried)
		for _, problem := range result.problems {
			fmt.Println("    " + problem)
		}
		killed, tried, problems = killed+result.killed, tried+result.tried, problems+len(result.problems)
	}
	if tried == 0 {
		return errors.New("no mutant was tried")
	}
	share := float64(killed) / float64(tried)
	fmt.Printf("%d of %d killed (%.1f%%)\n", killed, tried, 100*share)
	switch {
	case problems > 0:
		return fmt.Errorf("%d problems: kill each survivor with a better check, or give the reason why it behaves the same in the lesson's testdata/%s", problems, survivorsFile)
	case *lessonFlag == "" && *onlyFlag == "" && share < leastKilled:
		return fmt.Errorf("fewer than %.0f%% were killed", 100*leastKilled)
	}
	return nil
}
