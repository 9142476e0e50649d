// Package i18n translates what a learner reads. Code holds the English text,
// which is also its key in the catalogues under zh-CN/. A test finds every call
// of T, In, Errorf and Say, and fails if its text has no translation.
package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"

	"go.yaml.in/yaml/v3"
)

// Language is a language that the course is written in.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh-CN"
)

// Languages lists every language.
var Languages = []Language{English, Chinese}

// A process speaks to one person, so its language is not passed around.
var speaksChinese atomic.Bool

// Use sets the language of this process.
func Use(language Language) { speaksChinese.Store(language == Chinese) }

// Current returns the language of this process.
func Current() Language {
	if speaksChinese.Load() {
		return Chinese
	}
	return English
}

// Parse reads a language tag or a locale name, such as zh-CN or zh_CN.UTF-8.
func Parse(name string) (Language, bool) {
	primary, _, _ := strings.Cut(strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(name)), "-")
	switch primary {
	case "en":
		return English, true
	case "zh":
		return Chinese, true
	}
	return English, false
}

// FromLocale returns the language that the environment asks for.
func FromLocale(getenv func(string) string) Language {
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if locale := getenv(variable); locale != "" {
			language, _ := Parse(locale)
			return language
		}
	}
	return English
}

// T translates format, which must be a string literal, and applies args to it.
func T(format string, args ...any) string { return fmt.Sprintf(translate(format), args...) }

// In is T for words whose translation depends on where they stand. context must be a string
// literal too, and the catalogue's key is "context|format".
func In(context, format string, args ...any) string {
	return fmt.Sprintf(strings.TrimPrefix(translate(context+"|"+format), context+"|"), args...)
}

// Errorf is fmt.Errorf with a translated format, which must be a string literal.
func Errorf(format string, args ...any) error { return fmt.Errorf(translate(format), args...) }

func translate(format string) string {
	if speaksChinese.Load() {
		if translated, ok := chinese()[format]; ok {
			return translated
		}
	}
	return format
}

//go:embed zh-CN/*.yaml
var catalogues embed.FS

var chinese = sync.OnceValue(func() map[string]string {
	entries := map[string]string{}
	names, _ := fs.Glob(catalogues, "zh-CN/*.yaml")
	for _, name := range names {
		data, _ := catalogues.ReadFile(name)
		if err := yaml.Unmarshal(data, &entries); err != nil {
			panic(fmt.Sprintf("embedded catalogue %s: %v", name, err))
		}
	}
	return entries
})
