package workspace_test

import (
	"os"
	"testing"

	"github.com/cplab/cplab/internal/lesson/workspace"
)

func TestASettingChangesAndTheRestOfTheFileStays(t *testing.T) {
	w := create(t, lessonNamed("c/l"))
	name := w.Path(workspace.SettingsFile)
	// Saved on Windows, while the workspace is open.
	const edited = "\ufeff# 我的设置\r\n\r\nformat: 1\r\n# on the school's mirror\r\nnodeImage: mirror/node:v1\r\ncluster: kind # needs Docker\r\n"
	check(t, os.WriteFile(name, []byte(edited), 0o600))

	check(t, w.SetLanguage("zh-CN"))
	check(t, w.SetCluster(workspace.ClusterLocal, "mirror/node:v2"))

	const want = "# 我的设置\n\nformat: 1\n# on the school's mirror\nnodeImage: mirror/node:v2\ncluster: local # needs Docker\nlanguage: zh-CN\n"
	if got, _ := os.ReadFile(name); string(got) != want {
		t.Errorf("the file is now:\n%s", got)
	}
	check(t, w.SetCluster("", ""))
	reopened, err := workspace.Open(w.Dir)
	check(t, err)
	if reopened.Settings != (workspace.Settings{Format: 1, Language: "zh-CN"}) {
		t.Errorf("the settings are now %+v", reopened.Settings)
	}
}
