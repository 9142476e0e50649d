// Task: some valid messages break Envoy's configuration, and others arrive
// changed. Mend EnvoyArgs, so that Envoy answers with exactly the message.
//
// 任务：有些合法的消息会破坏 Envoy 的配置，还有一些到达时已经变了样。
// 请修好 EnvoyArgs，让 Envoy 回复的内容与消息一字不差。

package exercise

import "github.com/cplab/cplab/lab/controller"

// EnvoyArgs returns the container arguments of an Envoy that answers every
// request with message.
func EnvoyArgs(message string) []string {
	// Bootstrap puts its argument after "inline_string: ". The API server has
	// validated the message already.
	return []string{"--config-yaml", controller.Bootstrap(message)}
}
