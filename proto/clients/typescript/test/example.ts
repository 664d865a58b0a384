import { connect } from "yaogate"

const yao = connect() // in a browser: connect({ url, token })
const made = await yao.run("tokens.Create", { scopes: ["grpc:run"] })
console.log(made.scopes)

const counting = yao.stream("scripts.vectors.Count", 3)
for await (const chunk of counting) console.log(chunk)
console.log(counting.result)
