package cmdtree

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Between accepts from least to most arguments. Unlike cobra's validators, it speaks the user's language.
func Between(least, most int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return i18n.Errorf("an argument is missing")
		case len(args) > most:
			return i18n.Errorf("unexpected argument %q", args[most])
		}
		return nil
	}
}

// Exactly accepts n arguments.
func Exactly(n int) cobra.PositionalArgs { return Between(n, n) }

// AtLeast accepts n arguments or more.
func AtLeast(n int) cobra.PositionalArgs { return Between(n, math.MaxInt) }

// AtMost accepts up to n arguments.
func AtMost(n int) cobra.PositionalArgs { return Between(0, n) }
