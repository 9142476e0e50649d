package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"
)

// explore times one schedule of the right kettle operator, from its lab's start to its end.
func (b *bench) explore() ([]row, error) {
	suite, err := b.envtestSuite()
	if err != nil {
		return nil, err
	}
	source, operator := filepath.Join(b.checkout, "internal", "dev", "kettle"), filepath.Join(b.dir, "kettle")
	if _, _, err := timed(b.command(source, "go", "build", "-o", operator)); err != nil {
		return nil, err
	}
	medians, err := alternate(b.rounds, func() (time.Duration, error) {
		_, output, err := timed(b.cplab("explore", filepath.Join(source, "scenario.yaml"), "--json", "--jobs", "1", "--schedule", "s2-lose-update-configmaps-blue", "--", operator))
		if err != nil {
			return 0, err
		}
		var report struct {
			Results []struct {
				Status  string
				Seconds float64
			}
		}
		if err := json.Unmarshal(output, &report); err != nil || len(report.Results) != 1 || report.Results[0].Status != "passed" {
			return 0, fmt.Errorf("the schedule did not pass: %s", output)
		}
		return time.Duration(report.Results[0].Seconds * float64(time.Second)), nil
	}, suite.until("stored"))
	if err != nil {
		return nil, err
	}
	return []row{within("One schedule of explore, five steps", medians[0], "envtest's start", medians[1], 0.25)}, nil
}
