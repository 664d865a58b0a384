// Package globals holds the script globals that are written in TypeScript. Each
// export of a file here is a global, built when a script first uses it.
package globals

import "embed"

// Files are the TypeScript sources.
//
//go:embed *.ts
var Files embed.FS
