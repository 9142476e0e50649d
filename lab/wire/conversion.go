package wire

import "encoding/json"

// Convert is conversionhost's method. It returns the objects in the same order.
const Convert Method[Conversion, []json.RawMessage] = "conversion.convert"

// Conversion is what the API server asks of a conversion webhook.
type Conversion struct {
	APIVersion string
	Objects    []json.RawMessage
}
