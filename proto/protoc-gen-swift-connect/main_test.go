package main

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/yaogate/yaogate/grpc/pb"
)

func TestGenerate(t *testing.T) {
	type field = descriptorpb.FieldDescriptorProto
	for want, change := range map[string]func(*field){
		"func mcpListTools(":                     func(*field) {},
		"func api(":                              func(*field) {},
		"encode(String(self.process), forKey":    func(f *field) { f.Type = descriptorpb.FieldDescriptorProto_TYPE_INT64.Enum() },
		"var `default`: String":                  func(f *field) { f.JsonName = new("default") },
		"yao.RunRequest.process has a type with": func(f *field) { f.Type = descriptorpb.FieldDescriptorProto_TYPE_DOUBLE.Enum() },
	} {
		file := protodesc.ToFileDescriptorProto(pb.File_yao_proto)
		change(file.GetMessageType()[0].GetField()[0])
		plugin, err := protogen.Options{}.New(&pluginpb.CodeGeneratorRequest{FileToGenerate: []string{file.GetName()}, ProtoFile: []*descriptorpb.FileDescriptorProto{file}})
		if err != nil {
			t.Fatal(err)
		}
		plugin.Error(generate(plugin))
		if got := plugin.Response().String(); !strings.Contains(got, want) {
			t.Errorf("no %q in %.500s", want, got)
		}
	}
}
