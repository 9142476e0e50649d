package submission

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/verdict"
)

// Upload is where one submission is.
type Upload struct {
	// Path is on disk, or else goes on into the zip that holds the submission.
	Path string
	// Uploader is nil unless a course site has named it.
	Uploader *verdict.Uploader
	// InDownload is whether it was found within a path, and was not named itself.
	InDownload bool
	// Notes names what else its uploader handed in, and is not marked.
	Notes []string

	download fs.FS  // the zip that holds it, or nil
	name     string // within download
}

var markers = []string{manifestFile, workspace.SettingsFile}

// Find returns the submissions at paths, in order. A path is a submission, or holds
// some, as a course site's download does. What cannot be read is returned too, so
// that no student is left out in silence.
func Find(paths []string) []Upload {
	var all []Upload
	for _, name := range paths {
		all = append(all, uploadsAt(name)...)
	}
	return withoutAttachments(all)
}

func uploadsAt(name string) []Upload {
	whole := Upload{Path: name}
	tree, download := os.DirFS(name), fs.FS(nil)
	absolute, _ := filepath.Abs(name)
	for _, part := range []string{filepath.Base(absolute), filepath.Base(filepath.Dir(absolute))} {
		if by := uploaderOf(part); by != nil && by.Site == verdict.Moodle {
			whole.Uploader = by
		}
	}
	// What lies within one student's upload is named by that student, and not by the site.
	owner := whole.Uploader
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		if owner == nil {
			whole.Uploader = uploaderOf(filepath.Base(name))
		}
		if download, err = archive.Open(name); err != nil || owner != nil {
			return []Upload{whole}
		}
		tree = download
	}

	var found []Upload
	for _, inner := range search(tree, ".", searchDepth) {
		upload := Upload{Path: filepath.Join(name, inner), Uploader: owner, InDownload: true, download: download, name: inner}
		for part := range strings.SplitSeq(inner, "/") {
			if upload.Uploader == nil {
				upload.Uploader = uploaderOf(part)
			}
		}
		found = append(found, upload)
	}
	// A student may zip their workspace together with the zip that it gave.
	_, rooted := archive.Root(tree, markers...)
	alone := len(found) == 1 || download != nil && rooted && len(found) == 2
	namedWithin := slices.ContainsFunc(found, func(u Upload) bool { return u.Uploader != owner })
	if len(found) == 0 || alone && (rooted || download != nil) && (whole.Uploader != nil || !namedWithin) {
		return []Upload{whole}
	}
	return found
}

const searchDepth = 4

// search lists what could be a submission under dir. It follows no link.
func search(tree fs.FS, dir string, depth int) []string {
	entries, _ := fs.ReadDir(tree, dir)
	var found, barren []string
	inFolders := false
	for _, entry := range entries {
		name, named := path.Join(dir, entry.Name()), uploaderOf(entry.Name()) != nil
		switch {
		case slices.Contains(markers, entry.Name()):
			return []string{dir}
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX":
		case !entry.IsDir():
			if named || isArchive(name) {
				found = append(found, name)
			}
		case depth > 0:
			if inner := search(tree, name, depth-1); len(inner) > 0 {
				found, inFolders = append(found, inner...), true
			} else if named {
				found = append(found, name)
			} else {
				barren = append(barren, name)
			}
		}
	}
	// Among students' folders, one with no submission is a student's too.
	if inFolders && len(found) > 1 {
		found = append(found, barren...)
	}
	slices.Sort(found)
	return found
}

// isArchive takes in the kinds that cplab cannot read, so that the marker hears of them.
func isArchive(name string) bool {
	return slices.Contains([]string{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"}, strings.ToLower(path.Ext(name)))
}

// The student chooses only the end of such a name, so the first match is the site's.
var (
	moodleName = regexp.MustCompile(`^([^_]*)_(\d+)_assignsubmission_`)
	canvasName = regexp.MustCompile(`^(.*?)(?:_LATE)?_(\d+)_(?:\d+_.|text\.html$|link\.html$)`)
)

func uploaderOf(name string) *verdict.Uploader {
	if match := moodleName.FindStringSubmatch(name); match != nil {
		return &verdict.Uploader{Site: verdict.Moodle, Name: match[1], ID: match[2]}
	}
	if match := canvasName.FindStringSubmatch(name); match != nil {
		return &verdict.Uploader{Site: verdict.Canvas, Name: match[1], ID: match[2]}
	}
	return nil
}

// withoutAttachments drops what a student has uploaded beside a submission, such as a
// screenshot. Of one who has no submission, one upload stays, to be reported.
func withoutAttachments(all []Upload) []Upload {
	byUploader := map[verdict.Uploader][]Upload{}
	for _, upload := range all {
		if upload.Uploader != nil {
			byUploader[*upload.Uploader] = append(byUploader[*upload.Uploader], upload)
		}
	}
	var kept []Upload
	for _, upload := range all {
		if upload.Uploader == nil {
			kept = append(kept, upload)
		} else {
			kept = append(kept, submissionsAmong(byUploader[*upload.Uploader])...)
			delete(byUploader, *upload.Uploader)
		}
	}
	return kept
}

func submissionsAmong(uploads []Upload) []Upload {
	if len(uploads) < 2 {
		return uploads
	}
	var readable, archives []Upload
	var notes []string
	for _, upload := range uploads {
		if _, err := upload.Open(nil); err == nil {
			readable = append(readable, upload)
		} else if isArchive(upload.Path) {
			archives = append(archives, upload)
			notes = append(notes, i18n.T("%s was uploaded too, and is not marked: %v", filepath.Base(upload.Path), err))
		}
	}
	if len(readable) == 0 {
		return slices.Concat(archives, uploads)[:max(len(archives), 1)]
	}
	readable[0].Notes = notes
	return readable
}
