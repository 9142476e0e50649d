package local

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

const (
	folderVariable = "CPLAB_KUBE_BIN"

	apiServer         = "kube-apiserver"
	controllerManager = "kube-controller-manager"
)

// find returns the path of one of Kubernetes' programs.
func find(program string) (string, error) {
	folder := os.Getenv(folderVariable)
	if folder == "" {
		path, err := exec.LookPath(program)
		if err != nil {
			return "", i18n.Errorf("%s is not on PATH, and %s is not set", program, folderVariable)
		}
		return path, nil
	}
	path, err := filepath.Abs(filepath.Join(folder, program))
	if err == nil {
		_, err = exec.LookPath(path)
	}
	if err != nil {
		return "", i18n.Errorf("%s is %s, which is not a folder with the program %s", folderVariable, folder, program)
	}
	return path, nil
}

// APIServer returns the path of kube-apiserver, if both programs are there.
func APIServer() (string, error) {
	path, err := find(apiServer)
	if err == nil {
		_, err = find(controllerManager)
	}
	return path, err
}

// Available fails, with the way out, unless both programs are there.
func Available() error {
	if _, err := APIServer(); err != nil {
		return fault.Environment.Wrap(i18n.Errorf("cannot start a local cluster: %w\n%s\nThe embedded cluster needs nothing: use --cluster embedded", err, HowToGet()))
	}
	return nil
}

// HowToGet says where the programs come from.
func HowToGet() string {
	if runtime.GOOS != "linux" {
		return i18n.T("--cluster local needs kube-apiserver and kube-controller-manager, which Kubernetes publishes only for Linux. Put your own builds on PATH, or use --cluster kind.")
	}
	return i18n.T("For --cluster local, run `micromamba create -p ~/kube -c conda-forge kubernetes-server`, and then `export CPLAB_KUBE_BIN=~/kube/bin`. It needs no Docker.")
}
