// Command protoc-gen-swift-connect writes Swift stubs for Connect's JSON. It knows
// only the kinds of field that yao.proto has, and refuses the others.
package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"
)

func main() { protogen.Options{}.Run(generate) }

func generate(plugin *protogen.Plugin) error {
	for _, file := range plugin.Files {
		if !file.Generate {
			continue
		}
		if len(file.Services) != 1 {
			return fmt.Errorf("%s must have one service, which names the namespace", file.Desc.Path())
		}
		service := file.Services[0]
		out := plugin.NewGeneratedFile(service.GoName+".swift", "")
		out.P("// Code generated from proto/", file.Desc.Path(), " by make generate. DO NOT EDIT.\n\nimport Foundation\n")
		out.P(doc("", service.Comments), "public enum ", service.GoName, " {")
		if err := writeStub(out, service); err != nil {
			return err
		}
		for _, message := range file.Messages {
			if err := writeMessage(out, message); err != nil {
				return err
			}
		}
		out.P("}")
	}
	return nil
}

func writeStub(out *protogen.GeneratedFile, service *protogen.Service) error {
	out.P("  public struct Stub: Sendable {\n    let transport: Transport")
	for _, m := range service.Methods {
		if m.Desc.IsStreamingClient() {
			return fmt.Errorf("%s streams its requests, which URLSession cannot", m.Desc.FullName())
		}
		returns, call := "async throws -> "+m.Output.GoIdent.GoName, "try await transport.unary"
		if m.Desc.IsStreamingServer() {
			returns, call = "-> ServerStream<"+m.Output.GoIdent.GoName+">", "transport.stream"
		}
		out.P("\n", doc("    ", m.Comments), "    public func ", identifier(m.GoName), "(_ request: ", m.Input.GoIdent.GoName, ", timeout: TimeInterval? = nil) ", returns, " {")
		out.P("      ", call, `("`, service.Desc.FullName(), "/", m.Desc.Name(), `", request, timeout)`, "\n    }")
	}
	out.P("  }")
	return nil
}

func writeMessage(out *protogen.GeneratedFile, message *protogen.Message) error {
	out.P("\n", doc("  ", message.Comments), "  public struct ", message.GoIdent.GoName, ": Codable, Equatable, Sendable {")
	if len(message.Fields) == 0 {
		out.P("    public init() {}\n  }")
		return nil
	}
	var names, params []string
	var assign, decode, encode strings.Builder
	for _, field := range message.Fields {
		kind, zero, err := swiftType(field.Desc)
		if err != nil {
			return err
		}
		name := identifier(field.Desc.JSONName())
		out.P(doc("    ", field.Comments), "    public var ", name, ": ", kind)
		names, params = append(names, fmt.Sprintf("%s = %q", name, field.Desc.JSONName())), append(params, name+": "+kind+" = "+zero)
		read, value := fmt.Sprintf("decodeIfPresent(%s.self, forKey: .%s)", kind, name), "self."+name
		if kind == "Int64" { // a string in JSON
			read, value = fmt.Sprintf("decodeInt64(forKey: .%s)", name), "String("+value+")"
		}
		fmt.Fprintf(&assign, "      self.%s = %[1]s\n", name)
		fmt.Fprintf(&decode, "      self.%s = try fields.%s ?? %s\n", name, read, zero)
		fmt.Fprintf(&encode, "      if self.%s != %s { try fields.encode(%s, forKey: .%[1]s) }\n", name, zero, value)
	}
	out.P("\n    private enum CodingKeys: String, CodingKey { case ", strings.Join(names, ", "), " }")
	out.P("\n    public init(", strings.Join(params, ", "), ") {\n", &assign, "    }")
	out.P("\n    public init(from decoder: any Decoder) throws {\n      let fields = try decoder.container(keyedBy: CodingKeys.self)\n", &decode, "    }")
	out.P("\n    public func encode(to encoder: any Encoder) throws {\n      var fields = encoder.container(keyedBy: CodingKeys.self)\n", &encode, "    }\n  }")
	return nil
}

var scalars = map[protoreflect.Kind]struct{ name, zero string }{
	protoreflect.StringKind: {"String", `""`},
	protoreflect.BytesKind:  {"Data", "Data()"},
	protoreflect.BoolKind:   {"Bool", "false"},
	protoreflect.Int32Kind:  {"Int32", "0"},
	protoreflect.Int64Kind:  {"Int64", "0"},
}

func swiftType(field protoreflect.FieldDescriptor) (name, zero string, err error) {
	switch scalar, ok := scalars[field.Kind()]; {
	case field.IsMap() && field.MapKey().Kind() == protoreflect.StringKind && field.MapValue().Kind() == protoreflect.StringKind:
		return "[String: String]", "[:]", nil
	case field.IsList() && field.Kind() == protoreflect.StringKind:
		return "[String]", "[]", nil
	case ok && !field.IsList() && !field.HasPresence():
		return scalar.name, scalar.zero, nil
	}
	return "", "", fmt.Errorf("%s has a type with no Swift form yet: add one to protoc-gen-swift-connect", field.FullName())
}

var keywords = strings.Fields(`as break case catch class continue default defer do else enum extension false for func guard if import
	in init internal is let nil operator private protocol public repeat return static struct super switch throw true try var where while`)

// identifier gives a name in lower camel case: MCPListTools is mcpListTools.
func identifier(name string) string {
	capitals := len(name) - len(strings.TrimLeftFunc(name, unicode.IsUpper))
	if capitals > 1 && capitals < len(name) {
		capitals-- // the last starts the next word
	}
	if name = strings.ToLower(name[:capitals]) + name[capitals:]; slices.Contains(keywords, name) {
		return "`" + name + "`"
	}
	return name
}

func doc(indent string, comments protogen.CommentSet) string {
	var text strings.Builder
	for line := range strings.Lines(string(comments.Leading)) {
		text.WriteString(indent + "///" + line)
	}
	return text.String()
}
