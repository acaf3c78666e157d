# The words of the pages. Every language has the same groups, keys and {blanks}.
page:
  language: en

# Usual names for rooms that a home does not name in this language.
rooms: {living_room: Living room, bedroom: Bedroom, kitchen: Kitchen}

# The firmware's words. One that is not here is shown as it is.
origins:
  console: from the console
  language: from the offline language
  model: from the model
  timer: from a timer
  rule: from a rule
  mcp: from an MCP client
  channel: from a chat or voice channel
  outside: from outside
outcomes:
  changed: changed
  unchanged: unchanged
  read: read
  reset: reset
  refused: refused
  failed: failed
  denied: denied
  held: held for approval
  dry_run: dry run
  unconfirmed: accepted, not confirmed
  rejected: refused by the device
  undone: undone
  lapsed: lapsed
  done: done
  simulated: simulated
  confirmed: confirmed late
  lapsed: lapsed
reasons:
  the saved policy is damaged or missing: The saved policy is damaged or missing.
  it is a safety device: It is a safety device.
  a policy rule says so: "A policy rule says so:"
  the policy is strict: The policy is strict.

sign_in:
  title: Sign in
  token: Token
  token_help: The value of VELAHOME_SERVE_TOKEN, or the token that velahome serve printed.
  name: Name of this device
  name_example: My phone
  name_help: It is shown in the list of logins, where you can revoke this one.
  has_code: This link holds a one-time code, so you need no token.
  unencrypted: This connection is not encrypted. Anyone on the network can read what you send, and then control your home.
  refused: That token is wrong, or that code is used or expired. The MCP token does not work here.
  too_many: There were too many failed attempts. Wait for a minute.
  malformed: The request must be a JSON object that holds secret and name.
  not_kept: The login could not be kept. The log of velahome serve says why.
  offline: The server does not answer.
approve:
  title: Approval
  why: An action waits for your approval. Enter your token to see it.
  token_help: The token from velahome logins --add, or that of the dashboard. Never give it to an agent, or type it in a chat.
  show: Show the action
  refused: That token was refused. The MCP token does not work here.
  gone: This action is not waiting. It was approved, was rejected, or has lapsed.
logins:
  title: Logins
  back: Back to the home
  none: No browser is signed in.
  unnamed: Unnamed device
  own: this browser
  revoke: Revoke
  sign_out: Sign out
  not_stored: Without --storage, logins end when the server stops.
  new_code: Sign in another device
  picture: QR code of the sign-in link
  scan: Scan this with the other device. It works once, within {minutes} minutes.
  local_link: This link works on this machine only. For a phone, start the server with --public-url, or with this machine's own address as --host.
  failed: That did not work.
notification_titles:
  alarm: "Alarm: {what}"
  notify: Message from your home
  held: An action needs your approval
  lapsed: An action was not carried out
  storage: Your home has a problem with saving
  down: Your home has stopped
  up: Your home is running again
  up_empty: Your home is running again
notification:
  alarm: "{place} was triggered."
  notify: "{detail}"
  held: "{detail}\nApprove or reject it on the dashboard."
  lapsed: "{detail}\nNobody approved it in time."
  storage: "Changes may be lost at a restart. The firmware says: {detail}"
  down: "Timers and rules do not run until the firmware has restarted. The cause: {detail}"
  up: The firmware was restarted.
  up_empty: The firmware was restarted. It has no storage, so the scenes, timers and rules that you made are gone.
  repeated: "{count} times since {time}"
  dropped: "Other notifications that could not be sent: {count}"
hazards: {leak: water leak, smoke: smoke, gas: gas, co: carbon monoxide}

causes:
  plan: step of a plan
  scene: step of scene {id}
  timer: timer {id} fired
  rule: rule {id} fired
  approval: approved by the user as {id}
home:
  changed: changed
  unavailable: unavailable
  sensors: Sensors
  no_floor: Other rooms
  shown: "{shown} of {count} devices"
source:
  none: no model
  scripted: scripted, not a real model
  live: "{model}, live from {origin}"
  replayed: "{model}, replayed from a recording of {origin}"
  unnamed: an unnamed model
  unknown: source not stated

report:
  title: Evidence report
  passed: Passed
  failed: Failed
  unproven: Nothing proven
  passed_why: Every claim was derived again from the transcript, and held.
  failed_why: This evidence is damaged, or does not support what it claims. The findings say where.
  check_why: A step failed its check. The evidence itself is intact.
  stopped_why: The run stopped before its end. The evidence of what did run is intact.
  unproven_why: There is no bundle here, so no claim could be derived again.
  bundles: Bundles
  steps: Steps
  failed_steps: Failed steps
  not_run: Steps not run
  refusals: Refusals
  errors: Evidence errors
  warnings: Warnings
  failures: What failed
  findings: Findings on the evidence
  error: error
  warning: warning
  what_ran: What ran
  unbound: Unbound logs
  unbound_why: No bundle vouches for these. They were only scanned, and nothing shows what made them.
  earlier: "Kept from an earlier run, and not a result of this one: {folders}"
  limits: What this does not show
limits:
  no_goldfish: "Not run: openvela itself in its goldfish emulator."
  no_deepseek: "Not run: DeepSeek as a live model."
  no_model: No model's answers were recorded.
  replayed: Replayed answers come from a recording. The model might answer otherwise today.
  scripted: Scripted answers test the firmware, and say nothing about any model.
  simulated: No real device was driven through velahome's gateway.
  chosen: Whoever made this evidence chose its scenarios. Other requests may fail.
  origin: >-
    Hashes show that the files agree with one another, and a signature shows which key vouched for
    them. Neither shows that the run took place where it says: to test that, run it again.
unaudited:
  tag: no audit
  some: A run that is marked "no audit" proves less than an audit does.
  why: >-
    This run has no audit, and proves less than an audit does. It shows what the program printed and
    what it told the model. It does not show that a tool ran or that a device changed.
  results: Tool results, as the agent gave them
  no_call: No call was seen.
  no_result: no result came back
  error: error
  printed: Console
stops:
  timeout: timed out
  crash: the target crashed
  lost: the target was lost
  interrupted: interrupted
  error: stopped by an error
  skipped: not run
failure:
  check: failed check
  field: Field
  everything: Everything that was received
  details: Details
  more: "Failed steps that are not listed here: {count}"
  skipped: "Steps that never ran: {count}"
  more_skipped: "More steps that never ran: {count}"
bundle:
  target: Target
  real_devices: with real devices
  stand_in: stand-in
  stand_in_why: This ran on a stand-in, which only imitates the target that it names.
  model: Source of answers
  port: Firmware port
  firmware: Firmware SHA-256
  commits: Workspace commits
  started: Started
  version: velahome version
  signer: Signature
  unsigned: not signed
  trusted: the key that you gave
  untrusted: key not checked against one of yours
  not_recorded: not recorded
  damaged: This bundle is too damaged to tell what ran.
  failed_why: This bundle failed verification. What follows is shown as found, and is not proof.
  steps: "Steps: {count}"
  refusals: "Refusals: {count}"
  no_boot: No target finished booting for this scenario.
  partial: Only {shown} of {count} steps are shown. The others are in the bundle, and were checked.
  home: "The home before the first step, with {count} devices"
  timings: Timings
  total: "{time} for the steps shown"
  in_model: waiting for the model
  elsewhere: device and console
  transcript: Transcript
  transcript_why: >-
    Each step's command, its JSON lines, its other lines, and its audit entries. The whole console
    log is in the bundle.
step:
  number: Step {number}
  passed_refused: passed, with a refusal
  passed_held: passed, held for approval
  by_firmware: the firmware's own words
  passed: passed
  failed: failed
  sentence: Sentence
  command: Command
  model: Model
  tool: Tool
  effect: Before and after
  reply: Reply
  offline: None. Read on the device, offline.
  fallback: None. The offline language stood in.
  direct: None. Typed at the console.
  asked: No exchange with a model was recorded.
  woken_by_rule: woken by rule {id}
  woken_by_timer: woken by timer {id}
  calls: asks for
  answers: answers in words
  http_error: HTTP error {status}
  no_call: No call was audited.
  clamped: "{field}: {asked} was out of range, and clamped"
  dropped: "Audit entries lost: {count}"
  denied: "{place}: denied."
  held: "{place}: waits for the user to type confirm {id}."
  not_done: Whatever these words say, the policy stopped a call of the model's.
  no_change: Nothing changed.
  more_changes: "{count} more changes"
  becomes: becomes
  prose: words, not proof
  home: The home after step {number}
  expected: Expected
  received: Received

dashboard:
  not_saved: This could not be saved. A restart would lose it.
  storage: There is a problem with the saved home.
  title: Dashboard
  language: Language
  home: The home
  hint: Choose a device to control it. What you see is read back from the firmware.
  live: Live
  busy: Busy, showing the last known state
  down: Down
  crashed: The guest is down.
  crashed_help: This is its last known state. A restart loses whatever it had not saved.
  restart: Restart the guest
  unavailable: This device does not answer, so its state is unknown.
  guarded: A safety device. The policy denies a change, or holds it for approval.
  no_storage: Nothing is stored, so a restart loses scenes, timers, rules and history. To keep them, start velahome serve with --storage DIR.
  needs_approval: Each time it runs, it will wait for your approval.
  failed: That did not work.
  undo: Undo
  undo_help: Reverse your last change
link:
  stopped: The server does not answer.
  stopped_help: What you see may be out of date. Start velahome serve again, and open its link.
  wrong_token: The server refused this token.
  wrong_token_help: It may be old or revoked. The MCP token does not work here.
  no_token: This tab has no token.
  no_token_help: Open the link that velahome serve printed, or sign in.
  no_script: The dashboard needs JavaScript.
chat:
  title: Chat
  empty: Tell the home what to do. Simple requests need no model.
  placeholder: English or 中文
  send: Send
  mode: Who reads the sentence
  auto: Automatic
  offline: Offline, on the device
  model: Model
  no_model: Model (none is set)
  waiting: Waiting for the answer…
  lost: The guest went down before it answered. Part of this may have been done.
  fallback: No model answered.
  on_device: Read on the device, with no model
  printed: Full results
  recorded: "The recording has answers for these:"
  not_recorded: The recording has no answer for this sentence.
examples:
  turn_on: turn on the {room} {kind}
filter:
  title: Find devices
  search: Search by name, room or kind
  floor: Floor
  all_floors: All floors
  only_on: What is on
  nothing: No device matches.
  page: Page {number} of {count}
  previous: Previous
  next: Next
controls:
  play: Play
  pause: Pause
  previous: Previous track
  next: Next track
  set: Set
  close: Close
types:
  pending: Waiting for your approval
  scene: Scenes
  timer: Timers
  rule: Rules
  preference: Memory
  suggestion: Suggestions
empty:
  scene: No scene is saved. A scene sets several devices at once.
  timer: No timer is running. A timer acts at a time of day, at sunset, or after a while.
  rule: No rule is set. A rule acts when a reading changes, such as when a door opens.
  preference: No preference is kept. In the chat, say what you like, such as a temperature.
  suggestion: No habit has been noticed. What you do often is offered here as a rule.
verbs: {confirm: Approve, reject: Reject, scene: Run, cancel: Remove, forget: Forget, accept: Accept}
items:
  all: Every room
  when: When
  if: If
  more_steps: and {count} more steps
  show_all: Show all {count}
  more: and {count} more
  paused: paused
  days: "{count} d"
  in_s: in {time}
  every_s: every {time}
  expires_s: "{time} left"
  hold_h: for {count} h
  hold_m: for {count} min
  hold_s: for {count} s
  best_effort: best effort
policy:
  title: Policy
  dry_run: "Dry run: nothing is written"
  guarded: "Safety devices:"
  rate: A model, MCP, timers and rules may each write {count} times a minute.
profiles:
  standard: "Standard: appliances are allowed."
  strict: "Strict: only the power and brightness of lights and switches pass unasked."
audit:
  title: Audit
  count: "{shown} of {count} since boot, newest first"
  empty: No call has been made.
errors: # by the refusal's code
  device_refused: The device refused.
  denied: Denied.
  confirmation_required: Held for your approval.
  not_confirmed: Accepted, not confirmed.
  device_unreachable: The device does not answer.
  unsupported_intent: Not understood.
  clarification_needed: Please say more.
  table_full: There is no room for more. Remove one first.
  too_long: That is too long.
  invalid_step: A step is not valid.
  invalid_condition: The condition is not valid.
  invalid_name: That name cannot be used.
  invalid_time: That time cannot be used.
  invalid_value: That value is not valid.
  out_of_range: That value is out of range.
  no_such_device: There is no such device.
  unknown_room: There is no such room.
  which_device: Which device?
  lacks_field: The device has no such setting.
  rate_limit: There were too many changes in one minute.
  model_unreachable: No model answers.
  model_error: The model reported an error.
  nothing_to_undo: There is nothing to undo.
declined:
  busy: The device is busy with another request, so nothing was sent. Try again.
  gone: That has changed or is gone, so nothing was done.
  no_control: That device has no such control now.
  no_sentence: Type a sentence. It cannot start with a slash.
  late: That reached the server too late, so nothing was done. Try again.
  bad_form: The form holds something that this home does not have. Open it again.
  bad_name: A name may hold only letters, digits, spaces and hyphens.
  name_taken: A scene has that name. Choose another, or remove that scene first.
  bad_message: Type a message. It cannot hold a semicolon.
  empty_step: A step changes nothing. Set one of its values.
  no_steps: There is no device to set. Choose another room, or add steps.
done:
  confirm: Approved.
  reject: Rejected.
  scene: The scene ran.
  cancel: Removed.
  forget: Forgotten.
  accept: Accepted.
  undo: Undone.
  saved: Saved.
  kept: Kept until the next restart.
settled:
  approved: Approved.
  rejected: Rejected.
  lapsed: Nobody approved it in time, so nothing was done.
new:
  scene: New scene
  timer: New timer
  rule: New rule
form:
  name: Name
  source: Make it
  source_present: from the present state
  source_steps: step by step
  room: Room
  present_help: Safety devices, such as locks and valves, are left out.
  when: When
  when_time: at a time of day
  when_sunrise: at sunrise
  when_sunset: at sunset
  when_after: after a while
  when_every: at intervals
  time: Time
  offset: Minutes later (negative for earlier)
  wait: Length of time
  unit: Unit
  days: "Repeat on these days (none: run once)"
  relation: Comparison
  value: Value
  rule_for: Only once it has held for (optional)
  step: Step
  choose: Choose…
  unchanged: unchanged
  step_for: Put it back after (optional)
  run_scene: Run a scene
  scene: Scene
  notify: Notify me
  ask: Ask the model
  message: Message
  add_step: Add a step
  remove_step: Remove this step
  best_effort: If a device fails, carry on with the others
  cancel: Cancel
  save: Save
relations:
  ">": is above
  "<": is below
  "=": is
units:
  s: seconds
  m: minutes
  h: hours
  d: days
days:
  mon: Mon
  tue: Tue
  wed: Wed
  thu: Thu
  fri: Fri
  sat: Sat
  sun: Sun
  daily: every day
  weekdays: on weekdays
  weekends: at weekends
  sunrise: sunrise
  sunset: sunset
eval:
  title: Models and skills, side by side
  summary: "Tasks: {tasks}. Candidates: {candidates}. The state and the audit decide a result; a reply's words do not."
  interrupted: This evaluation was interrupted, so runs are missing. The same command goes on from here.
  figures: Figures
  candidate: Candidate
  task: Task
  tasks: Tasks
  runs: Runs
  success: Success
  success_why: The line is the 95% Wilson interval. A task is one sample, however often it ran.
  interval: 95% interval
  wrong_changes: Wrong changes
  unanswered: Unanswered
  median: Median
  p95: p95
  tokens: Tokens a run
  all: All
  some: only {some} of {all} tasks
  outcomes: How the runs ended
  latency: Time for a sentence
  latency_why: The bar is the median, and the line reaches the 95th percentile.
  as_recorded: as recorded
  recorded: "* As recorded, and not measured in this replay."
  target: "Target: {target}"
  grid: Each task
  grid_why: A cell shows the worst result, and how many of the runs had it. Follow a failure to see what happened.
  not_run: not run
  failures: Failures
  back: Back to the grid
  expected: Expected
  no_change: no change
  repeat: Run {number}
  calls: Model's calls
  changes: Changes
  said: Reply
  checks: Failed checks
  nothing: None
eval_verdicts: {right: right, missed: missed, unanswered: unanswered, wrong change: wrong change}
eval_languages: {en: English, zh: Chinese, mixed: Mixed}
history:
  title: History
  none: No history is kept. Start velahome serve with --storage DIR to keep one.
  failed: The history cannot be read.
  reading: Reading
  span: Period
  hour: Last hour
  day: Last 24 hours
  week: Last 7 days
  month: Last 30 days
  range: "{reading}, between {low} and {high}"
  no_readings: This reading has no record in this period.
  timeline: Timeline
  empty: Nothing has happened in this period.
  gap: What happened just before this was not recorded.
  stop: The home was stopped.
commands:
  home_define: Home loaded
  clock_set: Clock set
  scene: Scene
  timer: Timer
  rule: Rule
  plan: Steps
  pending: Approval
  confirm: Approval
  reject: Rejection
  cancel: Removal
  undo: Undo
  notify: Notification
  smarthome_nl: Sentence
  sim_set: Simulation
