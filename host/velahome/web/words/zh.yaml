# The same groups, keys and {blanks} as en.yaml.
page:
  language: zh-Hans

rooms: {living_room: 客厅, bedroom: 卧室, kitchen: 厨房}
origins:
  console: 来自控制台
  language: 来自离线理解
  model: 来自模型
  timer: 来自定时器
  rule: 来自规则
  mcp: 来自 MCP 客户端
  channel: 来自聊天或语音渠道
  outside: 来自外部
outcomes:
  changed: 已改变
  unchanged: 未改变
  read: 已读取
  reset: 已重置
  refused: 已拒绝
  failed: 失败
  denied: 策略禁止
  held: 等待批准
  dry_run: 试运行
  unconfirmed: 已接受，未证实
  rejected: 设备拒绝执行
  undone: 已撤销
  lapsed: 已过期
  done: 已完成
  simulated: 模拟
  confirmed: 延迟确认
  lapsed: 已过期
reasons:
  the saved policy is damaged or missing: 已保存的策略已损坏或丢失。
  it is a safety device: 这是安全设备。
  a policy rule says so: 依据策略规则：
  the policy is strict: 当前为严格策略。

sign_in:
  title: 登录
  token: 令牌
  token_help: 填写 VELAHOME_SERVE_TOKEN 的值，或 velahome serve 打印的令牌。
  name: 本设备的名称
  name_example: 我的手机
  name_help: 名称会显示在登录列表中，你可以在那里撤销登录。
  has_code: 此链接带有一次性登录码，无需填写令牌。
  unencrypted: 此连接未加密。同一网络中的人可以读取你发送的内容，进而控制你的家。
  refused: 令牌不正确，或登录码已使用、已过期。MCP 令牌不能用于登录。
  too_many: 失败次数过多，请一分钟后再试。
  malformed: 请求必须是包含 secret 和 name 的 JSON 对象。
  not_kept: 无法保存此次登录，原因见 velahome serve 的日志。
  offline: 服务器没有响应。
approve:
  title: 批准
  why: 有一项操作等待你批准。请输入令牌以查看。
  token_help: 使用 velahome logins --add 给出的令牌，或控制面板的令牌。切勿交给智能体，也不要在聊天中输入。
  show: 查看操作
  refused: 令牌被拒绝。MCP 令牌在这里无效。
  gone: 这项操作已不在等待中：它已被批准、被拒绝或已过期。
logins:
  title: 登录管理
  back: 返回首页
  none: 还没有浏览器登录。
  unnamed: 未命名设备
  own: 当前浏览器
  revoke: 撤销
  sign_out: 退出登录
  not_stored: 未指定 --storage，服务器停止后登录即失效。
  new_code: 登录另一台设备
  picture: 登录链接的二维码
  scan: 请用另一台设备扫码。此码 {minutes} 分钟内有效，只能使用一次。
  local_link: 此链接只能在本机使用。要用手机访问，请在启动时指定 --public-url，或用 --host 指定本机的网络地址。
  failed: 操作未成功。
notification_titles:
  alarm: 警报：{what}
  notify: 来自家里的消息
  held: 有操作等待你批准
  lapsed: 有操作未执行
  storage: 家居数据保存出现问题
  down: 家居系统已停止
  up: 家居系统已恢复运行
  up_empty: 家居系统已恢复运行
notification:
  alarm: "{place} 已触发。"
  notify: "{detail}"
  held: "{detail}\n请在控制面板上批准或拒绝。"
  lapsed: "{detail}\n超时前无人批准。"
  storage: 重启后更改可能丢失。固件报告：{detail}
  down: 固件重启之前，定时器和规则不会运行。原因：{detail}
  up: 固件已重启。
  up_empty: 固件已重启。由于没有存储，你创建的场景、定时器和规则已丢失。
  repeated: 自 {time} 起共 {count} 次
  dropped: 另有 {count} 条通知未能发送
hazards: {leak: 漏水, smoke: 烟雾, gas: 燃气, co: 一氧化碳}

causes:
  plan: 计划中的一步
  scene: 场景 {id} 中的一步
  timer: 定时器 {id} 触发
  rule: 规则 {id} 触发
  approval: 用户已批准 {id}
home:
  changed: 有变化
  unavailable: 不可用
  sensors: 传感器
  no_floor: 其他房间
  shown: 共 {count} 个设备，显示 {shown} 个
source:
  none: 未使用模型
  scripted: 预设脚本，并非真实模型
  live: "{model}，在线调用 {origin}"
  replayed: "{model}，回放自 {origin} 的录制"
  unnamed: 未具名的模型
  unknown: 未注明来源

report:
  title: 证据报告
  passed: 通过
  failed: 未通过
  unproven: 无从证明
  passed_why: 每项结论都已根据运行记录重新推导，全部成立。
  failed_why: 证据已损坏，或不足以支持其结论，详见“证据中的问题”。
  check_why: 有步骤未通过检查。证据本身完好。
  stopped_why: 运行中途停止。已运行部分的证据完好。
  unproven_why: 这里没有证据包，无法重新推导任何结论。
  bundles: 证据包
  steps: 步骤
  failed_steps: 失败的步骤
  not_run: 未运行的步骤
  refusals: 拒绝
  errors: 证据错误
  warnings: 警告
  failures: 失败之处
  findings: 证据中的问题
  error: 错误
  warning: 警告
  what_ran: 运行了什么
  unbound: 未绑定的日志
  unbound_why: 没有证据包为这些日志作证。它们只经过扫描，来源无法确认。
  earlier: "以下内容保留自更早的运行，不是本次运行的结果：{folders}"
  limits: 本报告不能说明什么
limits:
  no_goldfish: 未运行：goldfish 模拟器中的 openvela 本身。
  no_deepseek: 未运行：在线调用 DeepSeek。
  no_model: 没有记录任何模型的回答。
  replayed: 回放的回答来自录制，模型今天的回答可能不同。
  scripted: 预设脚本只能检验固件，不能说明任何模型的表现。
  simulated: 没有通过 velahome 的网关控制任何真实设备。
  chosen: 测试场景由证据的制作者挑选，其他请求可能失败。
  origin: 哈希说明各文件彼此一致，签名说明由哪把密钥作保。两者都不能证明运行确实发生在所称的环境中；要验证这一点，请重新运行。
unaudited:
  tag: 无审计
  some: 标有“无审计”的运行，证明力弱于有审计的运行。
  why: 这次运行没有审计，证明力弱于有审计的运行。它只说明程序打印了什么、告诉了模型什么，不能说明工具确实执行或设备确实改变。
  results: 工具结果（由智能体自述）
  no_call: 没有观察到调用。
  no_result: 没有返回结果
  error: 错误
  printed: 控制台
stops:
  timeout: 超时
  crash: 目标崩溃
  lost: 与目标失去连接
  interrupted: 被中断
  error: 因错误中止
  skipped: 未运行
failure:
  check: 未通过检查
  field: 字段
  everything: 收到的全部内容
  details: 详情
  more: 另有 {count} 个失败的步骤未在此列出
  skipped: 有 {count} 个步骤没有运行
  more_skipped: 另有 {count} 个步骤没有运行
bundle:
  target: 运行目标
  real_devices: 含真实设备
  stand_in: 替身
  stand_in_why: 本次运行使用的是替身，它只是模仿所称的目标。
  model: 模型回答的来源
  port: 固件移植层
  firmware: 固件 SHA-256
  commits: 工作区提交
  started: 开始时间
  version: velahome 版本
  signer: 签名
  unsigned: 未签名
  trusted: 与你提供的密钥一致
  untrusted: 未与你的密钥核对
  not_recorded: 未记录
  damaged: 证据包损坏严重，无法得知运行了什么。
  failed_why: 此证据包未通过验证。以下内容按原样显示，不能作为证明。
  steps: 共 {count} 步
  refusals: 拒绝 {count} 次
  no_boot: 此测试场景的运行目标没有完成启动。
  partial: 共 {count} 步，这里只显示 {shown} 步。其余步骤在证据包中，同样经过检查。
  home: 第一步之前的家，共 {count} 个设备
  timings: 耗时
  total: 所示步骤共 {time}
  in_model: 等待模型
  elsewhere: 设备与控制台
  transcript: 运行记录
  transcript_why: 依次为每一步的命令、JSON 行、其他输出和审计条目。完整的控制台日志在证据包中。
step:
  number: 第 {number} 步
  passed_refused: 通过，有请求被拒绝
  passed_held: 通过，有请求等待批准
  by_firmware: 固件自己的话
  passed: 通过
  failed: 未通过
  sentence: 语句
  command: 命令
  model: 模型
  tool: 工具
  effect: 前后对比
  reply: 回复
  offline: 未使用，由设备离线理解。
  fallback: 未使用，改由离线理解处理。
  direct: 未使用，直接在控制台输入。
  asked: 没有与模型交互的记录。
  woken_by_rule: 由规则 {id} 唤醒
  woken_by_timer: 由定时器 {id} 唤醒
  calls: 请求调用
  answers: 以文字作答
  http_error: HTTP 错误 {status}
  no_call: 审计中没有调用。
  clamped: "{field}：{asked} 超出范围，已取边界值"
  dropped: 丢失了 {count} 条审计条目
  denied: "{place}：已禁止。"
  held: "{place}：等待用户输入“confirm {id}”。"
  not_done: 无论这段文字怎么说，模型有调用已被策略拦下。
  no_change: 没有任何变化。
  more_changes: 另有 {count} 处变化
  becomes: 变为
  prose: 仅是文字，不作为证明
  home: 第 {number} 步之后的家
  expected: 预期
  received: 实际

dashboard:
  not_saved: 未能保存，重启后会丢失。
  storage: 保存的数据有问题。
  title: 控制面板
  language: 语言
  home: 家
  hint: 点选设备即可控制。所示状态均从固件读回。
  live: 实时
  busy: 设备正忙，显示的是最近状态
  down: 已停机
  crashed: 固件已停止运行。
  crashed_help: 以下是最后已知的状态。重启后，未保存的内容将丢失。
  restart: 重启固件
  unavailable: 此设备没有响应，状态未知。
  guarded: 这是安全设备，策略会禁止更改，或先等待批准。
  no_storage: 未启用存储，重启后场景、定时器、规则和历史都会丢失。如需保留，请用 --storage 目录 启动 velahome serve。
  needs_approval: 每次运行时都需要你批准。
  failed: 操作未成功。
  undo: 撤销
  undo_help: 撤销你的上一次更改
link:
  stopped: 服务器没有响应。
  stopped_help: 页面内容可能已过时。请重新运行 velahome serve，并打开它给出的链接。
  wrong_token: 服务器拒绝了此令牌。
  wrong_token_help: 它可能已失效或被撤销。MCP 令牌在这里无效。
  no_token: 此标签页没有令牌。
  no_token_help: 请打开 velahome serve 给出的链接，或直接登录。
  no_script: 控制面板需要 JavaScript。
chat:
  title: 对话
  empty: 说说你想让家做什么。简单的句子无需模型。
  placeholder: 中文或 English
  send: 发送
  mode: 由谁理解这句话
  auto: 自动选择
  offline: 设备离线理解
  model: 模型
  no_model: 模型（未设置）
  waiting: 正在等待回答…
  lost: 固件在回答前停止了运行，部分操作可能已经执行。
  fallback: 模型没有作答。
  on_device: 由设备离线理解，未使用模型
  printed: 完整结果
  recorded: 录制内容可以回答以下句子：
  not_recorded: 录制内容里没有这句话的回答。
examples:
  turn_on: 打开{room}的{kind}
filter:
  title: 查找设备
  search: 按名称、房间或类型搜索
  floor: 楼层
  all_floors: 所有楼层
  only_on: 只看开着的
  nothing: 没有符合条件的设备。
  page: 第 {number} 页，共 {count} 页
  previous: 上一页
  next: 下一页
controls:
  play: 播放
  pause: 暂停
  previous: 上一首
  next: 下一首
  set: 设置
  close: 关闭
types:
  pending: 等待你批准
  scene: 场景
  timer: 定时器
  rule: 规则
  preference: 记忆
  suggestion: 建议
empty:
  scene: 还没有保存场景。场景可以一次设置多个设备。
  timer: 没有运行中的定时器。定时器可在指定时刻、日落时或一段时间后执行。
  rule: 还没有设置规则。规则会在读数变化时执行，例如门被打开时。
  preference: 还没有记住偏好。可以在对话里说出你的喜好，例如喜欢的温度。
  suggestion: 还没有发现习惯。你经常做的事会在这里被推荐为规则。
verbs: {confirm: 批准, reject: 拒绝, scene: 运行, cancel: 移除, forget: 忘记, accept: 采纳}
items:
  all: 所有房间
  when: 当
  if: 如果
  more_steps: 另有 {count} 步
  show_all: 显示全部 {count} 项
  more: 另有 {count} 项
  paused: 已暂停
  days: "{count} 天"
  in_s: "{time} 后"
  every_s: 每隔 {time}
  expires_s: 剩余 {time}
  hold_h: 持续 {count} 小时
  hold_m: 持续 {count} 分钟
  hold_s: 持续 {count} 秒
  best_effort: 尽力执行
policy:
  title: 策略
  dry_run: 试运行：不会写入设备
  guarded: 安全设备：
  rate: 模型、MCP、定时器和规则每分钟各可写入 {count} 次。
profiles:
  standard: 标准：允许控制普通家电。
  strict: 严格：只有灯和开关的电源与亮度无需批准。
audit:
  title: 审计
  count: 启动以来共 {count} 条，显示 {shown} 条，最新的在前
  empty: 还没有调用。
errors:
  device_refused: 设备拒绝执行。
  denied: 已禁止。
  confirmation_required: 等待你批准。
  not_confirmed: 已接受，未证实。
  device_unreachable: 设备没有响应。
  unsupported_intent: 没有听懂。
  clarification_needed: 请再说具体一些。
  table_full: 数量已达上限，请先移除一项。
  too_long: 内容太长。
  invalid_step: 有一个步骤无效。
  invalid_condition: 条件无效。
  invalid_name: 不能使用这个名称。
  invalid_time: 不能使用这个时间。
  invalid_value: 数值无效。
  out_of_range: 数值超出范围。
  no_such_device: 没有这个设备。
  unknown_room: 没有这个房间。
  which_device: 是哪个设备？
  lacks_field: 该设备没有这项设置。
  rate_limit: 一分钟内的更改次数过多。
  model_unreachable: 模型没有响应。
  model_error: 模型报告了错误。
  nothing_to_undo: 没有可撤销的更改。
declined:
  busy: 设备正在处理另一个请求，本次未发送，请重试。
  gone: 该项已变化或已不存在，未执行任何操作。
  no_control: 该设备目前没有这个控制项。
  no_sentence: 请输入一句话，且不能以斜杠开头。
  late: 请求到达服务器时已过时，未执行任何操作，请重试。
  bad_form: 表单中有这个家不支持的内容，请重新打开表单。
  bad_name: 名称只能包含文字、数字、空格和连字符。
  name_taken: 已有同名场景。请换一个名称，或先移除该场景。
  bad_message: 请输入通知内容，且不能包含英文分号。
  empty_step: 有一个步骤没有更改任何内容，请至少设置一项。
  no_steps: 没有可设置的设备。请换一个房间，或添加步骤。
done:
  confirm: 已批准。
  reject: 已拒绝。
  scene: 场景已运行。
  cancel: 已移除。
  forget: 已忘记。
  accept: 已采纳。
  undo: 已撤销。
  saved: 已保存。
  kept: 已保留，重启后会丢失。
settled:
  approved: 已批准。
  rejected: 已拒绝。
  lapsed: 未及时批准，未执行任何操作。
new:
  scene: 新建场景
  timer: 新建定时器
  rule: 新建规则
form:
  name: 名称
  source: 创建方式
  source_present: 按当前状态
  source_steps: 逐步添加
  room: 房间
  present_help: 不包括门锁、阀门等安全设备。
  when: 何时
  when_time: 在指定时刻
  when_sunrise: 日出时
  when_sunset: 日落时
  when_after: 一段时间后
  when_every: 每隔一段时间
  time: 时刻
  offset: 推后的分钟数（负数表示提前）
  wait: 时长
  unit: 单位
  days: 在这些日子重复（不选则只运行一次）
  relation: 比较
  value: 值
  rule_for: 持续多久才触发（可不填）
  step: 步骤
  choose: 请选择…
  unchanged: 不变
  step_for: 多久后恢复（可不填）
  run_scene: 运行场景
  scene: 场景
  notify: 通知我
  ask: 询问模型
  message: 通知内容
  add_step: 添加步骤
  remove_step: 移除此步骤
  best_effort: 某个设备失败时，继续执行其他步骤
  cancel: 取消
  save: 保存
relations:
  ">": 高于
  "<": 低于
  "=": 等于
units:
  s: 秒
  m: 分钟
  h: 小时
  d: 天
days:
  mon: 周一
  tue: 周二
  wed: 周三
  thu: 周四
  fri: 周五
  sat: 周六
  sun: 周日
  daily: 每天
  weekdays: 工作日
  weekends: 周末
  sunrise: 日出
  sunset: 日落
eval:
  title: 模型与技能对比
  summary: 任务 {tasks} 个，候选方案 {candidates} 个。结果由设备状态和审计记录决定，与回复的措辞无关。
  interrupted: 本次评测已中断，部分运行尚未完成。再次执行同一命令即可继续。
  figures: 数据
  candidate: 候选方案
  task: 任务
  tasks: 任务数
  runs: 运行次数
  success: 成功率
  success_why: 横线为 95% Wilson 置信区间。每个任务无论重复几次，都只算一个样本。
  interval: 95% 置信区间
  wrong_changes: 错误改动
  unanswered: 未作答
  median: 中位延迟
  p95: p95 延迟
  tokens: 每次 token 数
  all: 全部
  some: 仅运行了 {all} 个任务中的 {some} 个
  outcomes: 各次运行的结果
  latency: 每句话的耗时
  latency_why: 色条为中位数，横线延伸到第 95 百分位。
  as_recorded: 录制时的耗时
  recorded: "* 录制时的耗时，并非本次回放测得。"
  target: 运行目标：{target}
  grid: 各项任务
  grid_why: 每格显示最差的结果及其出现次数。点击失败项可查看经过。
  not_run: 未运行
  failures: 失败详情
  back: 返回表格
  expected: 预期
  no_change: 不应有任何改动
  repeat: 第 {number} 次
  calls: 模型的调用
  changes: 设备改动
  said: 回复
  checks: 未通过的检查
  nothing: 无
eval_verdicts: {right: 正确, missed: 未完成, unanswered: 未作答, wrong change: 错误改动}
eval_languages: {en: 英文, zh: 中文, mixed: 混合}
history:
  title: 历史
  none: 未记录历史。如需记录，请用 --storage 目录 启动 velahome serve。
  failed: 无法读取历史。
  reading: 读数
  span: 时间范围
  hour: 最近一小时
  day: 最近 24 小时
  week: 最近 7 天
  month: 最近 30 天
  range: "{reading}，在 {low} 到 {high} 之间"
  no_readings: 这段时间内没有该读数的记录。
  timeline: 时间线
  empty: 这段时间内没有记录。
  gap: 此前一段时间没有记录。
  stop: 系统已停止。
commands:
  home_define: 载入家庭配置
  clock_set: 设置时钟
  scene: 场景
  timer: 定时器
  rule: 规则
  plan: 步骤
  pending: 批准请求
  confirm: 批准
  reject: 拒绝
  cancel: 移除
  undo: 撤销
  notify: 通知
  smarthome_nl: 语句
  sim_set: 设置状态
