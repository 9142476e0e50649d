package cmdtree

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

func markArgErrors(cmd *cobra.Command) {
	if validate := cmd.Args; validate != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			err := errors.Join(validate(cmd, args), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			if err == nil || fault.KindOf(err) == fault.Usage {
				return err
			}
			return withUsage(cmd, err)
		}
	}
	for _, sub := range cmd.Commands() {
		markArgErrors(sub)
	}
}

func withUsage(cmd *cobra.Command, err error) error {
	return fault.Usage.Wrap(i18n.Errorf("%w\nusage: %s", err, strings.TrimSpace(cmd.UseLine())))
}

func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return unknownFlag(cmd, unknown)
	}
	if empty, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		err = i18n.Errorf("--%s needs a value", empty.GetFlag().Name)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		err = invalidValue(invalid)
	}
	return withUsage(cmd, err)
}

func unknownFlag(cmd *cobra.Command, unknown *pflag.NotExistError) error {
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	given := "--" + unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		given = "-" + letters
	}
	return fault.Unknown(i18n.T("flag"), given, names)
}

func invalidValue(invalid *pflag.InvalidValueError) error {
	name, value := invalid.GetFlag().Name, invalid.GetValue()
	switch kind := invalid.GetFlag().Value.Type(); {
	case errors.Is(invalid, strconv.ErrRange):
		return i18n.Errorf("--%s: %s is out of range", name, value)
	case strings.HasPrefix(kind, "uint"):
		return i18n.Errorf("--%s takes a whole number from 0, not %q", name, value)
	case strings.HasPrefix(kind, "int"):
		return i18n.Errorf("--%s takes a whole number, not %q", name, value)
	case kind == "bool":
		return i18n.Errorf("--%s takes no value, or true or false, not %q", name, value)
	}
	return fmt.Errorf("--%s: %w", name, invalid.Unwrap())
}
