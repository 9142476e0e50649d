package embedded

import (
	"reflect"
	"strings"
	"sync"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	generated "k8s.io/apiextensions-apiserver/pkg/generated/openapi"
	"k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// namer is the same for every server, so it is made once.
var namer = sync.OnceValue(func() *openapi.DefinitionNamer { return openapi.NewDefinitionNamer(apiserver.Scheme, servedScheme) })

// definitions returns the OpenAPI models of all that the server serves. Those of
// the stored kinds are generated only inside k8s.io/kubernetes, so they are
// derived here from the same sources: the Go types, their tags and their docs.
func definitions(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
	models := modelSet{ref: ref, definitions: generated.GetOpenAPIDefinitions(ref)}
	for _, kind := range storedKinds {
		models.define(reflect.TypeOf(kind.list).Elem())
	}
	models.define(reflect.TypeFor[autoscalingv1.Scale]())
	return models.definitions
}

type modelSet struct {
	ref         common.ReferenceCallback
	definitions map[string]common.OpenAPIDefinition
}

// scalar is a struct that is one value in JSON, such as a Quantity.
type scalar interface {
	OpenAPISchemaType() []string
	OpenAPISchemaFormat() string
}

// define adds the model of a struct and of all that it holds, and returns its name.
func (m modelSet) define(structType reflect.Type) string {
	example := reflect.New(structType).Interface()
	name := util.GetCanonicalTypeName(example)
	if _, defined := m.definitions[name]; defined {
		return name
	}
	var model common.OpenAPIDefinition
	m.definitions[name] = model // ends the recursion of a type that holds itself

	if value, ok := example.(scalar); ok {
		model.Schema.Type, model.Schema.Format = value.OpenAPISchemaType(), value.OpenAPISchemaFormat()
		if union, ok := example.(interface{ OpenAPIV3OneOfTypes() []string }); ok {
			v3 := common.OpenAPIDefinition{}
			v3.Schema.OneOf, v3.Schema.Format = common.GenerateOpenAPIV3OneOfSchema(union.OpenAPIV3OneOfTypes()), model.Schema.Format
			model = common.EmbedOpenAPIDefinitionIntoV2Extension(v3, model)
		}
	} else {
		model.Schema.Type, model.Schema.Description = []string{"object"}, docs(structType)[""]
		m.addFields(&model, structType)
	}
	m.definitions[name] = model
	return name
}

func (m modelSet) addFields(model *common.OpenAPIDefinition, structType reflect.Type) {
	descriptions := docs(structType)
	for field := range structType.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" && field.Anonymous {
			m.addFields(model, field.Type)
		}
		if name == "" || name == "-" {
			continue
		}
		property := m.schema(model, field.Type)
		property.Description = descriptions[name]
		for tag, extension := range map[string]string{"patchStrategy": "x-kubernetes-patch-strategy", "patchMergeKey": "x-kubernetes-patch-merge-key"} {
			if value := field.Tag.Get(tag); value != "" {
				property.AddExtension(extension, value)
			}
		}
		model.Schema.SetProperty(name, *property)
	}
}

func (m modelSet) schema(model *common.OpenAPIDefinition, goType reflect.Type) *spec.Schema {
	switch goType.Kind() {
	case reflect.Pointer:
		return m.schema(model, goType.Elem())
	case reflect.Struct:
		name := m.define(goType)
		model.Dependencies = append(model.Dependencies, name)
		return &spec.Schema{SchemaProps: spec.SchemaProps{Ref: m.ref(name)}}
	case reflect.Map:
		return spec.MapProperty(m.schema(model, goType.Elem()))
	case reflect.Slice:
		if goType.Elem().Kind() == reflect.Uint8 {
			return spec.StrFmtProperty("byte")
		}
		return spec.ArrayProperty(m.schema(model, goType.Elem()))
	}
	return new(spec.Schema).Typed(common.OpenAPITypeFormat(goType.Kind().String()))
}

func docs(structType reflect.Type) map[string]string {
	if documented, ok := reflect.New(structType).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		return documented.SwaggerDoc()
	}
	return nil
}
