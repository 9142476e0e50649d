"dropped: crd.yaml .spec.versions[0].storage": the field is false, which is what the server takes an absent one for
