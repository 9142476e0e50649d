# Every controller that has something to say adds a condition.
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: demo
spec:
  replicas: 1
status:
  conditions: [
    &first {type: T1, status: "True", lastTransitionTime: "2025-03-01T09:00:00Z", reason: Done, message: ""},
    {<<: *first, type: T2}, {<<: *first, type: T3}, {<<: *first, type: T4}, {<<: *first, type: T5}, {<<: *first, type: T6},
    {<<: *first, type: T7}, {<<: *first, type: T8}, {<<: *first, type: T9}, {<<: *first, type: T10}, {<<: *first, type: T11},
    {<<: *first, type: T12}, {<<: *first, type: T13}, {<<: *first, type: T14}, {<<: *first, type: T15}, {<<: *first, type: T16},
    {<<: *first, type: T17}, {<<: *first, type: T18}, {<<: *first, type: T19}, {<<: *first, type: T20}, {<<: *first, type: T21},
    {<<: *first, type: T22}, {<<: *first, type: T23}, {<<: *first, type: T24}, {<<: *first, type: T25}, {<<: *first, type: T26},
    {<<: *first, type: T27}, {<<: *first, type: T28}, {<<: *first, type: T29}, {<<: *first, type: T30}, {<<: *first, type: T31},
    {<<: *first, type: T32}, {<<: *first, type: T33}, {<<: *first, type: T34}, {<<: *first, type: T35}, {<<: *first, type: T36},
    {<<: *first, type: T37}, {<<: *first, type: T38}, {<<: *first, type: T39}, {<<: *first, type: T40}, {<<: *first, type: T41},
    {<<: *first, type: T42}, {<<: *first, type: T43}, {<<: *first, type: T44}, {<<: *first, type: T45}, {<<: *first, type: T46},
    {<<: *first, type: T47}, {<<: *first, type: T48}, {<<: *first, type: T49}, {<<: *first, type: T50}, {<<: *first, type: T51},
    {<<: *first, type: T52}, {<<: *first, type: T53}, {<<: *first, type: T54}, {<<: *first, type: T55}, {<<: *first, type: T56},
    {<<: *first, type: T57}, {<<: *first, type: T58}, {<<: *first, type: T59}, {<<: *first, type: T60}, {<<: *first, type: T61},
    {<<: *first, type: T62}, {<<: *first, type: T63}, {<<: *first, type: T64}, {<<: *first, type: T65}, {<<: *first, type: T66},
    {<<: *first, type: T67}, {<<: *first, type: T68}, {<<: *first, type: T69}, {<<: *first, type: T70}, {<<: *first, type: T71},
    {<<: *first, type: T72}, {<<: *first, type: T73}, {<<: *first, type: T74}, {<<: *first, type: T75}, {<<: *first, type: T76},
    {<<: *first, type: T77}, {<<: *first, type: T78}, {<<: *first, type: T79}, {<<: *first, type: T80}, {<<: *first, type: T81},
    {<<: *first, type: T82}, {<<: *first, type: T83}, {<<: *first, type: T84}, {<<: *first, type: T85}, {<<: *first, type: T86},
    {<<: *first, type: T87}, {<<: *first, type: T88}, {<<: *first, type: T89}, {<<: *first, type: T90}, {<<: *first, type: T91},
    {<<: *first, type: T92}, {<<: *first, type: T93}, {<<: *first, type: T94}, {<<: *first, type: T95}, {<<: *first, type: T96},
    {<<: *first, type: T97}, {<<: *first, type: T98}, {<<: *first, type: T99}, {<<: *first, type: T100}, {<<: *first, type: T101},
  ]
