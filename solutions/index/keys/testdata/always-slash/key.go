package exercise

import "k8s.io/apimachinery/pkg/api/meta"

func Key(obj any) (string, error) {
	object, err := meta.Accessor(obj)
	if err != nil {
		return "", err
	}
	return object.GetNamespace() + "/" + object.GetName(), nil
}
