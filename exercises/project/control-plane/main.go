// Command control-plane is yours to write, stage by stage. Add files as you like.
//
// Task: serve the services in services.yaml to gRPC clients and Envoys, over ADS at the
// address in -listen, or else CPLAB_LISTEN. Each becomes Listeners, routes, a Cluster and endpoints.
// Follow the file, and send only the types that change, under versions that never get a second
// meaning. Leave no Cluster warming. Refuse a bad file whole. Give each group of nodes its own
// services. Log each ACK and NACK, and undo what a client rejects. End with status 0 on SIGTERM.
// Each stage's page has the details.
//
// 任务：在 -listen（默认取 CPLAB_LISTEN）给出的地址上提供 ADS，把 services.yaml 里的服务下发给 gRPC 客户端和 Envoy。
// 每个服务对应 Listener、路由、Cluster 和端点。跟踪文件的变化，只发送变了的类型，同一个版本绝不代表两份内容。
// 不让任何 Cluster 停在预热状态。文件有错就整个拒收。每组 node 只拿到自己的服务。
// 把每个 ACK 和 NACK 写进日志，并撤销被客户端拒绝的发布。收到 SIGTERM 时以状态码 0 退出。
// 具体要求见各阶段的页面。文件可以随意添加。
package main

func main() {}
