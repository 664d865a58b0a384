package app

import (
	"path"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// assistantFile makes its folder, at any depth under assistants/, an assistant.
const assistantFile = "package.yao"

// HooksOf returns what comes before Create and Next in the names of an assistant's hooks.
func HooksOf(id string) string { return "hooks." + process.Segment(id) }

// Assistants lists each assistant's assistantFile, with the assistant's id.
func (l *Load) Assistants() []File {
	if l.assistants != nil {
		return l.assistants
	}
	l.assistants = []File{}
	for _, file := range l.Files("assistants", "/"+assistantFile) {
		if path.Dir(file.Path) == "assistants" {
			l.Report(Problem{File: file.Path, Message: "an assistant needs a folder of its own: move this to assistants/<id>/"})
			continue
		}
		l.assistants = append(l.assistants, file)
	}
	return l.assistants
}

// AssistantFiles is Files for the folder of that name in every assistant. The ids
// are agents.<assistant>.<file>.
func (l *Load) AssistantFiles(folder string, suffixes ...string) (files []File) {
	for _, assistant := range l.Assistants() {
		for _, file := range l.Files(path.Join(path.Dir(assistant.Path), folder), suffixes...) {
			file.ID = strings.Join([]string{"agents", assistant.ID, file.ID}, ".")
			files = append(files, file)
		}
	}
	return files
}
