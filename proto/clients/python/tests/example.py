import yaogate
from yaogate.processes import TokensCreateInput, TokensCreateOutput

with yaogate.Client() as yao:
    made: TokensCreateOutput = yao.run("tokens.Create", TokensCreateInput(scopes=["grpc:run"]))
    print(made["scopes"])

    counting = yao.stream("scripts.vectors.Count", 3)
    for chunk in counting:
        print(chunk)
    print(counting.result)
