// `npm install FOLDER` only links this package, and installs nothing that it needs.
import { execSync } from "node:child_process"
import { existsSync } from "node:fs"

if (!existsSync("node_modules/typescript")) {
  execSync("npm ci --prefix . --global=false --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" })
}
