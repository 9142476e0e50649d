// Converts nothing but the metadata.

package exercise

func Down(in V1) (V1Alpha1, error) { return V1Alpha1{ObjectMeta: in.ObjectMeta}, nil }

func Up(in V1Alpha1) (V1, error) { return V1{ObjectMeta: in.ObjectMeta}, nil }
