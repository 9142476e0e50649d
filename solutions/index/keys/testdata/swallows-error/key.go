package exercise

import "k8s.io/apimachinery/pkg/api/meta"

func Key(obj any) (string, error) {
	object, err := meta.Accessor(obj)
	if err != nil {
		return "", nil
	}
	if namespace := object.GetNamespace(); namespace != "" {
		return namespace + "/" + object.GetName(), nil
	}
	return object.GetName(), nil
}
