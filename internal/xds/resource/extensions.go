package resource

import (
	"google.golang.org/protobuf/reflect/protoregistry"
)

// linked says whether cplab can decode a type.
func linked(typeURL string) bool {
	_, err := protoregistry.GlobalTypes.FindMessageByURL(typeURL)
	return err == nil
}
