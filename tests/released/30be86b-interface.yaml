# What commit 30be86b offered to its users, taken from its sources. Never remove a name.

# A `=` marks an optional argument, and a `*` one that is given only by keyword.
python:
  velahome.session: >
    Session Session.__init__(target,tap=,*home=,*scratch=) Session.running Session.start()
    Session.reset() Session.close() Session.send(line,timeout=) Session.use_model(port,model,token)
    Session.is_upstream Session.target Session.home Session.firmware Session.gateway
    Session.snapshot() Session.state() Session.audit(since=)
  velahome.devices.backend: >
    ENTRY_POINTS Value State Reported Binding Binding.__init__(path,kind,options) Binding.path
    Binding.kind Binding.options Report Backend Backend.__init__(settings,bindings,report)
    Backend.start() Backend.write(binding,fields) Backend.close() Backend.settings_schema
    Backend.binding_schema Backend.settings Backend.bindings Backend.report
  velahome.devices.gateway: >
    Gateway Gateway.__init__(home,address) Gateway.introduce(host,send) Gateway.close()
    Gateway.longest_wait Gateway.port
  velahome.errors: >
    VelahomeError VelahomeError.exit_status VelahomeError.__init__(cause,remedy=)
    VelahomeError.cause VelahomeError.remedy InputError LineRefused EnvironmentFailure TargetTimeout
    TargetCrashed TargetExited WrongPrompt ConsoleCorrupt
  velahome.pytest_plugin: >
    velahome velahome_scenario
  velahome.cli: >
    main()
  velahome.targets: >
    Target Target.boot_timeout Target.host_address Target.reply_limit Target.outlasts_session
    Target.stand_in Target.__init__(options) Target.description Target.firmware Target.commits()
    Target.launch() Target.enter(console) Target.reboot() Target.diagnose() Target.leave(console)
    Target.name Target.options TargetOptions TargetOptions.target TargetOptions.image
    TargetOptions.workspace TargetOptions.serial TargetOptions.storage TargetOptions.baud
    TargetOptions.timeout TargetOptions.bridge_bind TargetOptions.bridge_host TargetOptions.home
    TargetOptions.__init__(target=,image=,workspace=,serial=,storage=,baud=,timeout=,bridge_bind=,bridge_host=,home=)
    NAMES choose(options)
  velahome.targets.base: >
    TargetOptions Target
  velahome.homes: >
    Device Home Names Room load(path)
  velahome.homes.model: >
    Names Device Device.backend Device.options Device.id Device.kind Device.names Device.boot
    Device.lacks Device.guarded Device.keys Room Room.id Room.names Room.devices Room.keys Rule
    Rule.ruling Rule.selectors Rule.keys Home Home.real_devices Home.has_real_devices
    Home.refuse_real_devices(command) Home.names(room_id,device_id=) Home.document Home.rooms
    Home.profile Home.rate Home.rules Home.backends Home.wait load(path)
  velahome.console.guest: >
    HomeState Snapshot Snapshot.__init__(rooms,last_seq) Snapshot.rooms Snapshot.last_seq Audit
    Audit.last_seq Audit.__init__(entries,dropped,last_seq=) Audit.entries Audit.dropped Guest
    Guest.send(line,timeout=) Guest.snapshot() Guest.state() Guest.audit(since=)
  velahome.console.reply: >
    Reply Reply.answer Reply.line Reply.results Reply.refusal Reply.as_json()
    Reply.__init__(command,json=,text=,answer=,line=) Reply.command Reply.json Reply.text
  velahome.console.stream: >
    Tap
  velahome.console.driver: >
    Channel Console
  velahome.values: >
    Json

commands:
  velahome: >
    --version
  velahome demo: >
    --target --home --workspace --serial --baud --image --storage --bridge-bind --bridge-host
    --timeout --out --lang --sign
  velahome run: >
    --target --home --workspace --serial --baud --image --storage --bridge-bind --bridge-host
    --timeout --provider --upstream --model --record --replay --out --lang --sign
  velahome exec: >
    --target --home --workspace --serial --baud --image --storage --bridge-bind --bridge-host
    --timeout --provider --upstream --model --record --replay --json
  velahome console: >
    --target --home --workspace --serial --baud --image --storage --bridge-bind --bridge-host
    --timeout --provider --upstream --model --record --replay
  velahome verify: >
    --json --require --key --checkout --rerun --target --home --workspace --serial --baud --image
    --storage --bridge-bind --bridge-host --timeout
  velahome report: >
    --lang
  velahome redact: ""
  velahome bridge: >
    --port --host --max-requests --provider --upstream --model --record --replay
  velahome patch: ""
  velahome patch apply: >
    --strict --force
  velahome patch diff: ""
  velahome patch revert: >
    --force
  velahome patch status: >
    --check
  velahome build: >
    -j --jobs --log
  velahome doctor: ""
  velahome bench: ""
  velahome bench bridge: >
    --litellm --rounds --in-namespace
  velahome bench console: ""
  velahome bench evidence: ""
  velahome bench intents: >
    --target --home --workspace --serial --baud --image --storage --bridge-bind --bridge-host
    --timeout --ask --provider --upstream --model --record --replay --hassil --failures --json
  velahome bench parse: ""
  velahome bench size: >
    -D --define --firmware --symbols
  velahome mcp: >
    --dev-tools --target --home --workspace --serial --baud --image --storage --bridge-bind
    --bridge-host --timeout
  velahome serve: >
    --port --dev-tools --target --home --workspace --serial --baud --image --storage --bridge-bind
    --bridge-host --timeout --provider --upstream --model --record --replay
  velahome home: ""
  velahome home import: >
    --url --out --area --entity --token-variable --force

pytest_options: >
  --velahome-target --velahome-image --velahome-workspace --velahome-serial --velahome-home
  --velahome-provider --velahome-upstream --velahome-model --velahome-replay

console_commands: >
  accept ask audit automations cancel clock_advance config_reset confirm dry_run expire forget help
  home_define home_layout home_reset home_state home_version mcp_call plan policy reject remember
  rule scene set_gateway set_llm sim_fault sim_set smarthome_nl storage timer tool_call tools

routes: >
  / /static /static/style.css /api/view /api/control /api/say /api/decide /api/restart

kconfig: >
  VELAHOME VELAHOME_WITH_POLICY VELAHOME_WITH_HOMES VELAHOME_WITH_REMOTE VELAHOME_WITH_SCENES
  VELAHOME_WITH_TIMERS VELAHOME_WITH_RULES VELAHOME_WITH_MEMORY VELAHOME_WITH_STORAGE
  VELAHOME_STORAGE_PATH VELAHOME_PRIORITY VELAHOME_STACKSIZE VELAHOME_REPLY_SIZE
  VELAHOME_HISTORY_SIZE VELAHOME_INPUT_SIZE VELAHOME_RESULT_SIZE VELAHOME_AUDIT_CAPACITY
