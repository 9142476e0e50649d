package wire

// ControllerConfigure is controllerhost's own method. It comes before LoopStart.
const ControllerConfigure Method[ControllerOptions, None] = "controller.configure"

// ControllerOptions is what a controller would take from its command line.
type ControllerOptions struct {
	Image       string
	RegistryURL string
}
