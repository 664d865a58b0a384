// swift-tools-version: 6.0
// SPDX-License-Identifier: MIT
import PackageDescription

let package = Package(
  name: "yaogate",
  platforms: [.macOS(.v13), .iOS(.v16)],
  products: [
    .library(name: "Yaogate", targets: ["Yaogate"]),
    .library(name: "YaogateTypes", targets: ["YaogateTypes"]),
  ],
  targets: [
    .target(name: "Yaogate"),
    // The built-ins' types are apart, as they are slow to compile.
    .target(name: "YaogateTypes", dependencies: ["Yaogate"]),
    .testTarget(name: "YaogateTests", dependencies: ["Yaogate", "YaogateTypes"]),
  ]
)
