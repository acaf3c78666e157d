# Findings, failed checks and refusals in Chinese. evidence/showing/translation.py gives the form.

# Steps
"step {} failed its check, at {}: {}": 第 {0} 步未通过检查（{1}）：{2*}
"{}\n  expected: {}\n  received: {}": "{0*}\n  预期：{1*}\n  实际：{2*}"
no such JSON line: 没有符合的 JSON 行
no such call in the audit: 审计中没有符合的调用
no such text: 没有出现该文字
state of {}: "{0} 的状态"
transition of {}: "{0} 的变化"
no such field{}: 没有这个字段{0*}
no audited call made that change: 这一变化并非来自审计中的调用
the home changed: 家中状态发生了变化
no change: 没有变化
another device changed: 有其他设备发生了变化
no change outside {}: 除 {0} 之外没有变化
"`only` names an unknown device": "`only` 中有未知的设备"
"; did you mean {}?": ；是否应为 {0}？
another value → {}: 其他值 → {0*}
at least {}: 至少 {0}
at most {}: 至多 {0}
the wait ran out: 等待超时
within {} s: "{0} 秒之内"
not by then: 届时仍未满足
the clock is not set: 时钟尚未设置
no time: 没有时间
a step can move the clock only ahead, and by at most 366 days: 步骤只能让时钟前进，且最多 366 天
the clock shows {}: 时钟显示 {0}
the clock did not get there: 时钟没有走到该时间
none: 无
nothing: 无
success: 成功
the command was refused: 命令被拒绝
the audit overflowed: 审计记录溢出
every entry: 全部条目
"{} lost": 丢失 {0} 条
no answer: 没有回答
the offline language stood in for the model: 由离线理解代替了模型
the model's answer: 模型的回答
the model failed: 模型未能完成
its answer: 模型的回答
the woken model failed: 被唤醒的模型未能完成
claimed, not executed: 只是声称，并未执行
an audited call by the model: 审计中有模型的调用
"only: {}": 只有回答：{0}
"{}, and then: {}": "{0}，随后回答：{1}"
the model's call was not carried out: 模型的调用没有执行
a call that ran: 已执行的调用

# Calendar time
it has none of the known forms: 不符合任何已知的格式
the year must be from {} to {}: 年份必须在 {0} 到 {1} 之间
"{} is no day of the week": "{0} 不是星期几"
"the firmware refused `{}`: {}": 固件拒绝了 `{0}`：{1*}
Build it with timers, or leave `start` out of the scenario.: 请在构建时启用定时器，或从测试场景中去掉 `start`。

# Runs that stopped
"the run stopped in step {}, at {}: {}": 运行在第 {0} 步中止（{1}）：{2*}
"the run stopped before its first step: {}": 运行在第一步之前中止：{0*}
"the run stopped after its last step: {}": 运行在最后一步之后中止：{0*}
"this scenario never ran: {}": 此测试场景没有运行：{0*}
the run stopped in {}: 运行已在 {0} 中止
it was interrupted: 运行被中断
timed out after {} s waiting for {}: 等待{1*}超过 {0} 秒
a prompt: 提示符
the answer to {}: 对 {0} 的回答
the guest did not answer in time: 目标没有及时响应
"the guest crashed: {}": 目标崩溃：{0}
"{} was ended by signal {}": "{0} 被信号 {1} 终止"
"{} exited with status {}": "{0} 已退出，状态码为 {1}"
"the bundle is incomplete: its run did not come to an end": 证据包不完整：运行没有结束
"{}; run it again, or delete it": "{0*}；请重新运行，或删除它"
"more findings of this kind are not listed: {}": 另有 {0} 条同类问题未列出

# Files
is missing: 文件缺失
is no part of the bundle: 不属于此证据包
is not a regular file: 不是普通文件
is a link, and evidence holds only files: 是链接，而证据只能包含文件
is larger than {} KiB: 大于 {0} KiB
"cannot be read: {}": 无法读取：{0}
holds more than {} files: 文件超过 {0} 个
holds more than {} files besides its bundles: 证据包之外的文件超过 {0} 个
this line is longer than {} MiB: 此行超过 {0} MiB
does not have the digest that the statement gives: 摘要与声明中的不一致
is not the scenario that the events were recorded for: 不是记录事件时所用的测试场景
is not the home that the events were recorded in: 不是记录事件时所用的家
names a home, and the bundle holds none: 指定了家的文件，但证据包中没有
ends here, and the events go on: 文件到此结束，但事件还有后续
goes on here, and the events do not: 文件还有后续，但事件已经结束
has {} where the events give {}: 此处为 {0}，而按事件应为 {1}
no bundle vouches for this file: 没有证据包为此文件作证
is no longer a copy of {}: 已不再是 {0} 的副本
its format has version {}, and this velahome reads version {}: 格式版本为 {0}，而此 velahome 只能读取版本 {1}
"{}; upgrade velahome": "{0*}；请升级 velahome"
"not valid JSON: {}": 不是有效的 JSON：{0}
"not a valid statement: {}": 不是有效的声明：{0}
JSON is nested too deeply: JSON 嵌套过深
"`velahome report` makes the report and its index again": 可用 `velahome report` 重新生成报告及其索引
is not an index; {}: 不是索引；{0*}
"{} has {} since the report was made; {}": 报告生成之后，{0} {1*}；{2*}
"{} has {} since the report was made": 报告生成之后，{0} {1*}
gone: 已消失
changed: 已更改
been added: 被加入

# Signatures and secrets
a signature is required, but no bundle is here: 要求签名，但这里没有证据包
does not sign a folder, in any format that this velahome reads: 不是此 velahome 能读取的文件夹签名
is not signed: 未签名
was not checked, since it names no key; give one with --key: 未核对，因为其中没有指明密钥；请用 --key 提供
is no valid signature of this folder: 不是此文件夹的有效签名
"{} has {} since the folder was signed": 文件夹签名之后，{0} {1*}
is missing, so nothing vouches for the report or the set of bundles: 缺失，因此报告和证据包的组成没有签名担保
"only the bundles are signed: that does not cover {}": 只有证据包已签名，签名不涵盖{0*}
the report, the index, other files, or which bundles the folder holds: 报告、索引、其他文件，以及文件夹中有哪些证据包
was not checked, since the `sign` extra is not installed: 未核对，因为没有安装 `sign` 可选依赖
is no valid signature of this statement: 不是此声明的有效签名
is signed with another key ({}): 由另一把密钥签名（{0}）
a secret or a private key; revoke it, and make the evidence again: 含有密钥或私钥；请将其吊销，并重新生成证据
a home path ({}): 含有用户主目录路径（{0}）
a host address ({}): 含有主机地址（{0}）

# Events
not a whole event: 不是完整的事件
"not a whole event: {}": 不是完整的事件：{0}
not an event of any known type: 不是已知类型的事件
"not a valid {} event: {}": 不是有效的 {0} 事件：{1}
event {} stands where event {} belongs: 事件 {1} 的位置上是事件 {0}
"{}: a record is missing, added or moved": "{0*}：有记录缺失、被加入或被移动"
"the hash chain breaks: a record was changed": 哈希链断开：有记录被改动
an event of type {} is out of place here: "{0} 类型的事件不应出现在这里"
this event's time is out of order: 此事件的时间顺序不对
this step takes longer than the run has lasted: 此步骤的耗时超过了整个运行的时长
a console line holds a control character: 控制台行含有控制字符
a console line has over {} characters: 控制台行超过 {0} 个字符
the events stop here, before the run's end: 事件到此中断，而运行尚未结束
the run does not have one boot: 此次运行的启动次数不是一次
the firmware's greeting is missing: 缺少固件的问候行
the console shows step {} here: 控制台在此处显示的是第 {0} 步
by the console, step {} {}: 按控制台记录，第 {0} 步{1*}
fails: 未通过
passes: 通过
the audit of step {} is not the one that the console shows: 第 {0} 步的审计与控制台显示的不一致
this is more than one step may hold: 内容超出了单个步骤的上限
a step is recorded as ended that the console has not shown: 有步骤被记为已结束，但控制台没有显示它
this follows the scenario's last step: 此内容出现在测试场景的最后一步之后
the run's totals are not those of its steps: 运行的合计与各步骤不符
the log ends early: 日志提前结束
expected the command {}, found {}: 应为命令 {0}，实为 {1}
expected the last part of a long line, found {}: 应为长命令的最后一段，实为 {0}

# The audit
the audit's sequence number went back: 审计序号出现倒退
a call came just after this step's audit was read: 此步骤的审计读取之后紧接着又有一次调用
"a success is claimed with no audited call: {}": 声称成功，但审计中没有对应的调用：{0}
"a result counts more devices than the audit holds: {}": 结果中的设备数多于审计记录：{0}
"a result differs from what the audit read back: {}": 结果与审计读回的状态不一致：{0}
a query's result for {} differs from the home's state: "{0} 的查询结果与家中状态不一致"
"the audit lacks a call that the console shows: {}": 控制台显示的调用不在审计中：{0}
in a notice, {}: 在一条通知中，{0*}
audit entry {} starts from a state that {} was not in: 审计条目 {0} 的起始状态与 {1} 当时的状态不符
audit entry {} has an outcome that its states contradict: 审计条目 {0} 的结果与其前后状态矛盾
"{} went from {} to {} with no audited call": "{0} 从 {1} 变为 {2}，但审计中没有调用"
"nothing was waiting that could lapse: {}": 没有可能过期的待批准调用：{0}
"no real device had this to confirm: {}": 没有真实设备需要证实此项：{0}
"a call ran as {} with no `confirm {}` before it: {}": 调用以 {0} 的名义执行，但之前没有 `confirm {1}`：{2}
"nothing from {} was waiting as {}: {}": 没有来自 {0} 的调用以 {1} 等待批准：{2}
"{} was held for another call than the one that ran: {}": "{0} 等待批准的调用与实际执行的不同：{1}"
"the console shows no such {}: {}": 控制台没有显示这个{0*}：{1}
timer: 定时器
rule: 规则
"the audit holds another call than the one typed: {}": 审计中的调用与输入的不同：{0}
"the audit holds an MCP call that nobody made: {}": 审计中有无人发起的 MCP 调用：{0}

# The model
the scenario set up its own model, whose answers are not recorded: 测试场景自行设置了模型，其回答没有被记录
"the audit holds a call that the model never made: {}": 审计中有模型从未发起的调用：{0}
the model was asked something else than the console shows: 模型收到的问题与控制台显示的不同
the agent answered, and no model was asked: 智能体作了回答，但没有询问任何模型
the agent's answer is not the one that the model gave: 智能体的回答不是模型给出的回答
"the audit lacks a call that the model made: {}": 模型发起的调用不在审计中：{0}
"a notice holds an answer that the model never gave: {}": 通知中有模型从未给出的回答：{0}
"the audit lacks a call that a notice shows: {}": 通知显示的调用不在审计中：{0}
in what the model was told, {}: 在告知模型的内容中，{0*}
"the model was told of a call that the audit lacks: {}": 告知模型的调用不在审计中：{0}
"the model was told of a success, and the call was {}: {}": 模型被告知调用成功，而实际结果是{0*}：{1}
held: 等待批准

# What ran
the built-in firmware as a host program: 作为主机程序运行的内置固件
the built-in bare-metal arm64 image on QEMU: QEMU 上的内置 arm64 裸机镜像
openvela in its goldfish-arm64 emulator: goldfish-arm64 模拟器中的 openvela
"{} is not a target": "{0} 不是运行目标"
the port is given as {}, and the firmware calls itself {}: 移植层标为 {0}，而固件自称 {1}
the target is given as {}, where the port {} does not run: 运行目标标为 {0}，而移植层 {1} 不能在其上运行
the port is given as {}, and the boot banner names {}: 移植层标为 {0}，而启动信息显示 {1}
the port is given as openvela's, and the console shows no start of its agent: 移植层标为 openvela，而控制台没有显示其智能体启动
the target is given as openvela, and says as it boots that it is a stand-in: 运行目标标为 openvela，而它在启动时自称替身
the description {} does not fit the target: 描述 {0} 与运行目标不符
upstream's commits are recorded for the target goldfish, and for no other: 运行目标为 goldfish 时必须记录上游提交，其他目标则不应记录
no model is named, and the console shows one being set up: 没有注明模型，而控制台显示设置了模型
the model is given as {}, and the console shows no such set-up: 模型标为 {0}，而控制台没有相应的设置
the console shows another home being defined than the bundle holds: 控制台中定义的家与证据包中的不同
the console shows that the firmware refused the home: 控制台显示固件拒绝了这个家的定义
the scenario names skills, and the console shows none being given: 测试场景指定了技能，而控制台没有显示技能被载入
no model is named, and here one is asked: 没有注明模型，而此处询问了模型
the model is given as {}, and this answer came from {}: 模型标为 {0}，而此回答{1*}
a cassette: 来自录制
no cassette: 并非来自录制
the model is given as a recorded one, and this answer is scripted: 模型标为录制回放，而此回答是预设脚本

# Logs with no bundle
"the run failed here: {}": 运行在此处失败：{0}
the log ends without {}: 日志直到结束都没有出现{0*}
a finished build: 完成的构建
the agent's prompt: 智能体的提示符
the help for `ask`: "`ask` 的帮助"
a light that was turned on: 被打开的灯
a query: 查询
the refusal of invalid JSON: 对无效 JSON 的拒绝
the refusal of an unknown room: 对未知房间的拒绝
the refusal of an unknown tool: 对未知工具的拒绝
the refusal of an unknown sentence: 对无法理解的语句的拒绝
a clamped temperature: 取了边界值的温度
a request: 请求
an answer: 回答
a device that is on: 开着的设备

# Refusals
"Error: unknown tool {}": 没有名为 {0} 的工具
"Unknown command: {}": 没有这个命令：{0}
invalid JSON: JSON 无效
wrong usage: 用法错误
line too long: 命令行过长
too long: 内容过长
unknown command: 没有这个命令
unknown tool: 没有这个工具
unknown room: 没有这个房间
unknown floor: 没有这个楼层
unknown kind: 没有这类设备
unknown argument: 没有这个参数
no such device{}: 没有这个设备{0*}
no such device to set: 没有可设置的这类设备
which device?: 是哪个设备？
the device lacks that field: 该设备没有这项设置
conflicting arguments: 参数相互冲突
invalid value: 数值无效
out of range: 数值超出范围
nothing to set: 没有要设置的内容
result too large; ask for less: 结果过大，请缩小范围
unsupported smart home intent: 无法理解这句话
clarification needed: 需要进一步说明
value not reported: 设备没有上报该数值
denied: 已禁止
rate limit: 更改过于频繁
confirmation required: 需要用户确认
device unreachable: 设备没有响应
device refused: 设备拒绝执行
accepted, not confirmed: 已接受，未证实
invalid step: 步骤无效
invalid condition: 条件无效
invalid hysteresis: 回差无效
invalid name: 名称无效
invalid time: 时间无效
invalid preference: 偏好无效
no such id: 没有这个编号
nothing to undo: 没有可撤销的更改
table full: 数量已达上限
stopped early: 提前停止
invalid home: 家的定义无效
invalid policy: 策略无效
no storage: 没有存储
invalid URL: URL 无效
too many words: 词数过多
the field is read only: 该字段只读
model unreachable: 无法连接模型
model error: 模型报错
bad model reply: 模型的回复无效
too many rounds: 轮数过多
turn too long: 本轮对话过长
I could not finish ({}). Nothing was changed.: 未能完成（{0*}）。没有任何更改。
"I could not finish ({}). Already changed: {}.": 未能完成（{0*}）。已经更改：{1}。
I only handle home devices.: 我只能控制家里的设备。
Nothing has run. Tell the user that it waits for their approval.: 尚未执行任何操作，正在等待用户批准。
give a number from {} to {}: 请给出 {0} 到 {1} 之间的数字
gone, or of another type; see `automations`: 该项已不存在，或类型不符；请查看 `automations`

# Programs with no audit
unwanted text: 出现了不应出现的文字
no line fits the pattern: 没有一行符合该模式
this firmware has an audit: 该固件带有审计
a scenario with no `program`: 不含 `program` 的场景
the model was not asked: 没有询问模型
a request at the bridge: 桥接收到请求
the agent's keyword shortcuts, filter or reply cache may have answered: 可能由智能体的关键词捷径、过滤器或回复缓存作答
if it cannot reach the bridge, check --bridge-host and --bridge-bind: 若无法连接桥接，请检查 --bridge-host 和 --bridge-bind
the agent gave up: 智能体放弃了
a call that the model never made: 模型从未发出的调用
the model's own calls: 模型自己发出的调用
a call's result never came back: 调用的结果没有返回
a result for each call: 每个调用都有结果
another tool was called: 调用了其他工具
a tool was called: 调用了工具
no call: 没有调用
a tool call by the model: 模型发出的工具调用
no such call: 没有符合的调用
the run ends before its step: 运行在该步骤之前就结束了
this run is given as having no audit, and velahome's own firmware ran: 这次运行标为无审计，但运行的是 velahome 自己的固件
the console shows no start of the agent: 控制台没有显示智能体的启动过程
the console does not show the command {}: 控制台没有显示命令 {0}
the model called a tool for another request than this step's: 模型为本步骤以外的请求调用了工具
differs from the events on whether the run has an audit: 与事件记录在是否有审计这一点上不一致
