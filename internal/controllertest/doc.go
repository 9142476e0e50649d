// Package controllertest tests lab/controller against the real API server, along
// with what why and the views say of its objects. The tests are not in lab/
// because they need internal/, which a learner's workspace does not have.
package controllertest
