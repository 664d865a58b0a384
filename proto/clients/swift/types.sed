# Fits quicktype's Swift to the package.
1i\
// Code generated from proto/processes.json by make generate. DO NOT EDIT.
# Its own JSONAny can be neither built nor sent between tasks.
/^\/\/ MARK: - Encode\/decode helpers/,$d
s/JSON(Any|Null)/JSON/g
s/^import Foundation$/import Yaogate/
# An optional field may be left out of an initializer.
/public init\(/s/\?([,)])/? = nil\1/g
/^\/\/( |$)/d
/^$/d
