package yaogate

import yaogate.types.SystemInfoOutput

// The example in docs/clients.md.
suspend fun main() = Client.fromEnv().use { yao ->
    println(yao.run("system.Info").decode<SystemInfoOutput>().version)
    println(yao.run("scripts.vectors.Echo", "Ada", mapOf("age" to 36)))
    yao.stream("scripts.vectors.Count", 3).collect { (data, done) ->
        println(if (done) "result: $data" else data)
    }
}
