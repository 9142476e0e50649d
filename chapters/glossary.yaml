# The course's terms. "chinese" is the one Chinese word for an idea, and texts use none of
# those under "not". A term that has no Chinese word stays in English in both languages.

# the lab
- names: [lab]
  chinese: 实验
  meaning:
    en: One set of running parts, such as a cache, an API server and their clients. Each lesson gets a clean one.
    zh-CN: 一组正在运行的部件，例如缓存、API server 和它们的客户端。每一课都有一个全新的实验。
- names: [gate]
  chinese: 闸门
  meaning:
    en: The lab's proxy on a wire. It records what passes, and can hold, cut or fail it.
    zh-CN: 实验放在连接上的代理。它记录经过的消息，也能把消息扣住、切断连接或让请求失败。
- names: [starter]
  chinese: 初始代码
  not: [起始代码]
  meaning:
    en: The code that an exercise gives you, with its mistake or gap.
    zh-CN: 练习一开始给你的代码，里面有一处错误或空缺。
- names: [reference]
  chinese: 参考答案
  meaning:
    en: 'One right answer to an exercise. `cplab solution ID` shows it.'
    zh-CN: '练习的一种正确答案，用 `cplab solution ID` 查看。'
- names: [backend]
  chinese: 后端
  meaning:
    en: A server that requests end up at. The lab's backends answer with their own name.
    zh-CN: 请求最终到达的服务器。实验里的后端用自己的名字作答。
- names: [stale]
  chinese: 过期
  not: [陈旧, 过时]
  meaning:
    en: Holding content that differs from what its source now has.
    zh-CN: 手里的内容与来源现在的内容不同。

# xds
- names: [xDS]
  meaning:
    en: 'The protocols by which a proxy or a gRPC client asks where requests should go. The x stands for the type: LDS, RDS, CDS, EDS.'
    zh-CN: 代理或 gRPC 客户端用来询问“请求该发往哪里”的一组协议。x 代表资源类型：LDS、RDS、CDS、EDS。
- names: [control plane]
  chinese: 控制平面
  not: [控制面]
  meaning:
    en: The server that tells proxies their configuration. No request of a user's passes through it.
    zh-CN: 向代理下发配置的服务器。用户的请求不经过它。
- names: [Envoy]
  meaning:
    en: A proxy that takes its configuration by xDS.
    zh-CN: 一种通过 xDS 获取配置的代理。
- names: [Listener, LDS]
  not: [监听器]
  meaning:
    en: Where requests come in. It names a RouteConfiguration.
    zh-CN: 请求的入口。它按名字引用一个 RouteConfiguration。
- names: [RouteConfiguration, RDS, route]
  chinese: 路由
  meaning:
    en: Rules that match a request and name the Cluster that gets it.
    zh-CN: 一组规则：匹配请求，并指明交给哪个 Cluster。
- names: [Cluster, CDS]
  meaning:
    en: A named group of backends. It is not a Kubernetes cluster.
    zh-CN: 一组有名字的后端。它与 Kubernetes 集群无关。
- names: [ClusterLoadAssignment, EDS, endpoint]
  chinese: 端点
  meaning:
    en: The addresses of one Cluster's backends, each called an endpoint.
    zh-CN: 一个 Cluster 的各个后端的地址，每个地址叫一个端点。
- names: [SDS]
  meaning:
    en: 'The xDS type for Secrets: certificates and private keys.'
    zh-CN: 下发 Secret（证书和私钥）的 xDS 类型。
- names: [SRDS]
  meaning:
    en: The xDS type for scoped routes, which choose a RouteConfiguration by something in the request.
    zh-CN: 下发 scoped route 的 xDS 类型：根据请求里的某项内容来选择 RouteConfiguration。
- names: [ADS]
  meaning:
    en: All the types on one stream, so that they arrive in order. A cache in ADS mode also answers only a request that names every resource of its type.
    zh-CN: 所有类型共用一条流，因此到达顺序确定。ADS 模式下的缓存还有一条规则：请求必须列出该类型的全部资源，它才回答。
- names: [stream]
  chinese: 流
  meaning:
    en: One long gRPC call, which carries a client's requests and the server's responses.
    zh-CN: 一次长期保持的 gRPC 调用，承载客户端的请求和服务器的响应。
- names: [state of the world, SotW]
  chinese: 全量
  meaning:
    en: The kind of xDS in which a version stands for all of a type's resources.
    zh-CN: xDS 的一种形式：一个版本代表某种类型的全部资源。
- names: [delta]
  chinese: 增量
  meaning:
    en: The kind of xDS in which each resource has its own version, and only changes are sent.
    zh-CN: xDS 的一种形式：每个资源各有版本，只发送变化的部分。
- names: [node]
  meaning:
    en: 'Who a client says it is: an id, a cluster and metadata. It is not a Kubernetes Node.'
    zh-CN: 客户端自报的身份，包括 id、cluster 和 metadata。它与 Kubernetes 的节点无关。
- names: [NodeHash]
  meaning:
    en: The function that turns a node into the key of its snapshot.
    zh-CN: 把 node 换算成快照 key 的函数。
- names: [bootstrap]
  meaning:
    en: The file that a client starts from. It gives the control plane's address and the client's node.
    zh-CN: 客户端启动时读取的配置文件，写明控制平面的地址和它自己的 node。
- names: [subscriber]
  chinese: 订阅者
  not: [订阅器]
  meaning:
    en: A client that the lab plays. It asks for resources as Envoy does, and carries no traffic.
    zh-CN: 由实验扮演的客户端。它像 Envoy 那样请求资源，但不承载流量。
- names: [snapshot]
  chinese: 快照
  meaning:
    en: All the resources for one key, with a version for each type.
    zh-CN: 给一个 key 的全部资源，每种类型各有一个版本。
- names: [SnapshotCache, cache]
  chinese: 缓存
  meaning:
    en: 'go-control-plane''s cache: one snapshot for each key, and the watches that wait on it.'
    zh-CN: go-control-plane 的缓存：每个 key 一个快照，以及等着它的那些 watch。
- names: [LinearCache]
  meaning:
    en: A cache for one type, shared by all nodes, in which resources are updated singly.
    zh-CN: 只存一种类型、所有 node 共用的缓存，可以逐个更新资源。
- names: [version]
  chinese: 版本
  meaning:
    en: A string that stands for one type's content. The cache asks only whether two are equal.
    zh-CN: 代表某种类型内容的字符串。缓存只看两个版本是否相等。
- names: [digest]
  chinese: 摘要
  meaning:
    en: A hash of content. Equal content has an equal digest.
    zh-CN: 内容的哈希值。内容相同，摘要就相同。
- names: [watch]
  meaning:
    en: In xDS, a request that waits in the cache for a new version. In Kubernetes, a stream of changes from the API server.
    zh-CN: 在 xDS 里，是留在缓存中等待新版本的请求；在 Kubernetes 里，是 API server 持续推送变更的连接。
- names: [parked]
  chinese: 挂起
  meaning:
    en: 'Of an xDS watch: kept by the cache, and not yet answered.'
    zh-CN: 指 xDS 的 watch 留在缓存里，还没有得到回答。
- names: [ACK]
  meaning:
    en: A client's next request, which says that it accepted a response.
    zh-CN: 客户端的下一个请求，表示它接受了上一个响应。
- names: [NACK]
  meaning:
    en: A client's next request, which says that it rejected a response, and why. It may still apply the valid part.
    zh-CN: 客户端的下一个请求，表示它拒绝了上一个响应，并给出原因。其中合法的部分仍可能生效。
- names: [nonce]
  meaning:
    en: A response's serial number, which its ACK or NACK repeats.
    zh-CN: 响应的编号，对应的 ACK 或 NACK 会原样带回。
- names: [Consistent]
  meaning:
    en: 'A snapshot''s check that its endpoints and routes are exactly those that its Clusters and Listeners name. `SetSnapshot` does not call it.'
    zh-CN: '快照自带的检查：端点和路由必须恰好是 Cluster 和 Listener 引用的那些。`SetSnapshot` 不会调用它。'
- names: [orphan]
  chinese: 孤儿
  not: [孤立]
  meaning:
    en: A resource that nothing refers to, such as the endpoints of a Cluster that was removed.
    zh-CN: 没有被任何资源引用的资源，例如 Cluster 删掉后留下的端点。
- names: [locality]
  meaning:
    en: 'Where a group of endpoints is, such as a zone. A gRPC client rejects a group with none, and ignores one with no `load_balancing_weight`.'
    zh-CN: '一组端点所在的位置，例如可用区。没有 locality 的一组端点会被 gRPC 客户端拒绝；没有 `load_balancing_weight` 的则被忽略。'
- names: [weighted Clusters]
  chinese: 加权 Cluster
  meaning:
    en: A route that shares its requests among several Clusters, by weight.
    zh-CN: 一条路由按权重把请求分给多个 Cluster。
- names: [service_name]
  meaning:
    en: The name by which a Cluster asks for its endpoints. If it is empty, the Cluster's own name is used.
    zh-CN: Cluster 请求端点时使用的名字。留空时就用 Cluster 自己的名字。
- names: [warming]
  chinese: 预热
  meaning:
    en: 'Of a new or changed Cluster or Listener: received, and not used until its endpoints or routes arrive.'
    zh-CN: 指新增或改动过的 Cluster 或 Listener 已经收到，但要等端点或路由到达之后才会使用。
- names: [make before break]
  chinese: 先建后拆
  meaning:
    en: Add the new Cluster, then move the route, and only then remove the old Cluster.
    zh-CN: 先添加新的 Cluster，再切换路由，最后才删除旧的 Cluster。
- names: [mTLS]
  meaning:
    en: TLS in which the client has a certificate too, so that the server knows who it is.
    zh-CN: 客户端也出示证书的 TLS，服务器由此确认对方的身份。

# index
- names: [API server]
  not: [API 服务器]
  meaning:
    en: The server that stores Kubernetes' objects. Every read and write goes through it.
    zh-CN: 保存 Kubernetes 对象的服务器，所有读写都经过它。
- names: [Pod]
  meaning:
    en: Kubernetes' unit of running containers.
    zh-CN: Kubernetes 运行容器的基本单位。
- names: [namespace]
  chinese: 命名空间
  not: [名字空间]
  meaning:
    en: A group of objects, within which names are unique.
    zh-CN: 对象的分组；同一类对象的名字在组内唯一。
- names: [label]
  chinese: 标签
  meaning:
    en: A key and value on an object, by which objects are selected.
    zh-CN: 对象上的键值对，用来筛选对象。
- names: [informer]
  meaning:
    en: Lists objects once, watches for changes, keeps a copy in its store, and calls handlers.
    zh-CN: 先 list 一遍对象，再 watch 后续变化，在 store 里维护副本，并调用 handler。
- names: [store]
  meaning:
    en: An informer's map from key to object. Its objects are shared, so copy one before you change it.
    zh-CN: informer 里从 key 到对象的 map。其中的对象是共享的，修改之前必须先复制。
- names: [key]
  meaning:
    en: 'What something is filed under: `namespace/name` in a store or a queue, and the NodeHash''s result in an xDS cache.'
    zh-CN: '存取时用的名字：在 store 和队列里是 `namespace/name`，在 xDS 缓存里是 NodeHash 的结果。'
- names: [Indexer]
  meaning:
    en: A store together with its indices.
    zh-CN: store 加上它的各个索引。
- names: [index]
  chinese: 索引
  meaning:
    en: A map from a value, such as a label's, to a bucket of keys.
    zh-CN: 从某个值（例如标签的值）到一桶 key 的 map。
- names: [bucket]
  chinese: 桶
  meaning:
    en: The keys that an index has under one value.
    zh-CN: 索引里同一个值下的所有 key。
- names: [IndexFunc]
  meaning:
    en: Your function that says which buckets an object belongs in.
    zh-CN: 由你提供的函数，决定一个对象属于哪些桶。
- names: [lister]
  meaning:
    en: A typed way to read a store. It never asks the API server, so it may be behind.
    zh-CN: 带类型的 store 读取接口。它从不询问 API server，所以读到的可能落后。
- names: [handler]
  meaning:
    en: A function that an informer calls after its store has changed. It usually puts a key in the queue.
    zh-CN: store 变化之后由 informer 调用的函数，通常只是把 key 放进队列。
- names: [queue]
  chinese: 队列
  meaning:
    en: The keys that await a round. A key that is added twice waits once.
    zh-CN: 等待处理的 key。同一个 key 重复加入，也只排一次队。
- names: [worker]
  meaning:
    en: The loop that takes a key from the queue and does one round.
    zh-CN: 从队列取出 key 并处理一轮的循环。
- names: [resourceVersion]
  meaning:
    en: A mark that changes at every write of an object. An update that carries an old one is refused as a conflict.
    zh-CN: 对象每写入一次就会变化的标记。带着旧值的更新会因冲突而被拒绝。
- names: [conflict]
  chinese: 冲突
  meaning:
    en: 'The error 409: the object has changed since you read it.'
    zh-CN: 409 错误：你读取之后，对象已经被改过了。
- names: [relist]
  meaning:
    en: An informer lists everything again, since its watch cannot resume. It never sees the changes in between.
    zh-CN: watch 无法续上时，informer 重新 list 全部对象。中间发生过的变化，它不会再看到。
- names: [resync]
  meaning:
    en: An informer hands every stored object to its handlers again. It does not ask the API server.
    zh-CN: informer 把 store 里的每个对象再交给 handler 一次。它不会询问 API server。
- names: [tombstone, DeletedFinalStateUnknown]
  chinese: 墓碑
  meaning:
    en: 'What a delete handler gets when a relist finds an object gone: its key, and the last copy that the store had.'
    zh-CN: relist 发现对象已经消失时，删除 handler 收到的东西：对象的 key，以及 store 里最后的那份副本。
- names: [UID]
  meaning:
    en: An object's identity. One that is deleted and created again has the same name and a new UID.
    zh-CN: 对象的唯一身份。删除后再创建的同名对象，UID 是新的。

# crd
- names: [CustomResourceDefinition, CRD]
  meaning:
    en: An object that teaches the API server a new kind.
    zh-CN: 让 API server 认识一种新对象的定义。
- names: [GatewayInstance, gi]
  meaning:
    en: 'This course''s own kind: some Envoys that answer every request with one message.'
    zh-CN: 本课程自定义的对象：若干个 Envoy，对每个请求都回复同一条消息。
- names: [controller]
  chinese: 控制器
  meaning:
    en: A program that watches objects, and works to make their spec true.
    zh-CN: watch 对象，并设法让 spec 成为现实的程序。
- names: [round, reconcile]
  chinese: 轮
  not: [调谐, 调和]
  meaning:
    en: 'One call of the worker for one key: compare what is wanted with what is there, and mend the difference.'
    zh-CN: worker 为一个 key 工作一次：比较期望与现状，补上差距。
- names: [spec]
  meaning:
    en: The part of an object that says what its user wants.
    zh-CN: 对象里表示“用户想要什么”的部分。
- names: [status]
  meaning:
    en: The part of an object in which its controller reports.
    zh-CN: 对象里由控制器汇报结果的部分。
- names: [subresource]
  chinese: 子资源
  meaning:
    en: 'A second URL of an object. With `/status`, only that URL writes the status, and it writes nothing else.'
    zh-CN: '对象的另一个 URL。启用 `/status` 后，status 只能通过它写入，而它也只写 status。'
- names: [generation]
  meaning:
    en: A counter that the server raises when the spec changes.
    zh-CN: 一个计数器，spec 每变一次，服务器就把它加一。
- names: [observedGeneration]
  meaning:
    en: 'The generation that a status is about. On a Deployment it means only "seen"; a GatewayInstance promises "applied".'
    zh-CN: 这份 status 针对的是哪个 generation。在 Deployment 上它只表示“已看到”；GatewayInstance 则承诺“已应用”。
- names: [condition]
  meaning:
    en: An entry of a status with a type such as Ready, a status of True, False or Unknown, and a reason.
    zh-CN: status 里的一条记录：有类型（如 Ready）、取值（True、False 或 Unknown）和原因。
- names: [Deployment]
  meaning:
    en: A Kubernetes object that keeps a number of like Pods running.
    zh-CN: 让若干个相同的 Pod 保持运行的 Kubernetes 对象。
- names: [schema]
  meaning:
    en: The fields that a CRD allows, with their types, limits and defaults.
    zh-CN: CRD 允许的字段，以及它们的类型、范围和默认值。
- names: [default]
  chinese: 默认值
  meaning:
    en: A value that the server puts in a field that is missing.
    zh-CN: 字段缺失时由服务器填入的值。
- names: [pruning]
  chinese: 剪除
  not: [修剪]
  meaning:
    en: The server drops any field that the schema does not name.
    zh-CN: 服务器丢弃 schema 里没有的字段。
- names: [CEL]
  meaning:
    en: 'Common Expression Language: small expressions, such as `self.min <= self.max`, in which a CRD writes its rules.'
    zh-CN: 'Common Expression Language，一种小型表达式语言，CRD 用它写校验规则，例如 `self.min <= self.max`。'
- names: [admission, webhook]
  chinese: 准入
  meaning:
    en: The stage at which the API server lets other programs, called webhooks, change or refuse a write.
    zh-CN: API server 让外部程序（webhook）修改或拒绝一次写入的阶段。
- names: [dry run]
  not: [试运行]
  meaning:
    en: A write that goes through defaults, admission and validation, and returns the result without storing it.
    zh-CN: 照常经过默认值、准入和校验并返回结果，但不保存的写入。
- names: [owner, ownerReference]
  chinese: 属主
  not: [所有者]
  meaning:
    en: The object that another belongs to, named by its UID.
    zh-CN: 一个对象所从属的对象，按 UID 指明。
- names: [garbage collection]
  chinese: 垃圾回收
  meaning:
    en: Kubernetes deletes an object once all its owners are gone.
    zh-CN: 属主全部消失后，Kubernetes 删除从属于它们的对象。
- names: [finalizer]
  not: [终结器]
  meaning:
    en: A name on an object that delays its deletion, until a controller has cleaned up and removed the name.
    zh-CN: 写在对象上的一个名字。控制器清理完毕并去掉它之前，对象不会真正被删除。
- names: [merge patch]
  meaning:
    en: A write that names only what is to change. It merges maps, and replaces a list whole; a strategic one merges a built-in kind's lists by key.
    zh-CN: 只写出要改的部分的写入。它合并 map，但整个替换列表；strategic merge patch 则会按 key 合并内置对象的列表。
- names: [server-side apply]
  chinese: 服务端 apply
  not: [服务器端应用, 服务端应用]
  meaning:
    en: A write that lists all the fields that one manager wants. It is refused over a field that another owns, unless it is forced.
    zh-CN: 列出一个管理者想要的全部字段的写入。字段属于别人时会被拒绝，除非加上 force。
- names: [field manager, managedFields]
  chinese: 字段管理者
  not: [字段管理器]
  meaning:
    en: The name under which the server notes who has set each field of an object.
    zh-CN: 写入者的名字，服务器用它记录对象的每个字段是谁设置的。
- names: [storage version, storedVersions]
  chinese: 存储版本
  meaning:
    en: 'The one version of a CRD in which writes are saved. `status.storedVersions` lists all that objects may still be in.'
    zh-CN: 'CRD 里用来保存写入的那一个版本。`status.storedVersions` 列出可能还存着对象的所有版本。'
- names: [conversion]
  chinese: 转换
  meaning:
    en: Turning an object from one version of its CRD into another. The API server calls a webhook for it, or changes only the apiVersion.
    zh-CN: 把对象从 CRD 的一个版本变成另一个版本。API server 要么为此调用 webhook，要么只修改 apiVersion。
- names: [round trip]
  chinese: 往返转换
  meaning:
    en: A conversion to another version and back, which every write by a client of that version makes. It must lose nothing.
    zh-CN: 转成另一个版本再转回来。那个版本的客户端每次写入都要经历一次，所以不能丢任何东西。
- names: [quota]
  chinese: 配额
  meaning:
    en: A limit on the total in a namespace. A schema can limit only one object.
    zh-CN: 对一个命名空间里总量的限制。schema 只能限制单个对象。

# gateway
- names: [hop]
  chinese: 跳
  meaning:
    en: One move of a change, from one part to the next.
    zh-CN: 一次变更从一个部件走到下一个部件。
- names: [Programmed]
  meaning:
    en: The condition that says the client has this generation.
    zh-CN: 表示客户端已拿到这个 generation 的 condition。
- names: [kubelet]
  meaning:
    en: The program on each machine that runs its Pods. Here the lab plays it.
    zh-CN: 每台机器上负责运行 Pod 的程序。这里由实验扮演。
