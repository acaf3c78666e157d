# What each console command does, for docs/reference/console.md. The firmware's `help` is shorter,
# to save flash. Give `arguments` only where `help` omits or abbreviates them.
# A test fails if this file and the firmware do not have the same commands.

- title: Sentences and models
  introduction: See docs/language.md and docs/agent.md.
  commands:
    say:
      description: Runs a sentence in the offline language, and asks the model if it is not understood.
    smarthome_nl:
      description: Runs an English or Chinese sentence in the offline language, without a model.
    ask:
      description: Sends a request to the model, and runs the tools that it calls.
    explain:
      description: Shows how the offline language reads a sentence, without running it.
    here:
      description: Sets the room that is preferred when a sentence names no room.
    set_llm:
      arguments: <url> <model> [key]
      description: Sets the address, the name and the key of the model.
    skill:
      description: >-
        Adds a JSON string to the instructions for the model, or removes them all. Without
        arguments, it shows their size.
    config_reset:
      description: Forgets the model, its key and the conversation.

- title: Reading and calling
  introduction: See docs/console.md.
  commands:
    tools:
      description: Lists the tools of this home, with their schemas.
    tool_call:
      description: Calls a tool, with the origin `console`.
    mcp_call:
      description: Calls a tool with the origin `mcp`, as an MCP client does.
    audit:
      description: Shows the audit, or only the entries after number `n`.
    home_state:
      description: Shows the state of every room, without adding an audit entry.
    home_layout:
      description: Shows the floors, the rooms and the devices, with their names, fields and drivers.
    home_describe:
      description: Shows the limits, the features and the kinds of this firmware.
    home_version:
      description: Shows the version of the firmware, and repeats the word.
    help:
      description: Lists the commands.
    quit:
      description: Ends the session.

- title: Automations
  introduction: >-
    A step looks like `kitchen.light power=on`, and `;` separates steps. See docs/automation.md.
  commands:
    plan:
      description: Runs the steps at once.
    scene:
      description: Saves the steps as a scene. Without steps, it runs that scene.
    timer:
      arguments: <when> <steps>
      description: >-
        Runs the steps later. `<when>` is, for example, `10m`, `every 2h`, `at 07:00 daily` or
        `at sunset`.
    rule:
      arguments: <condition> [for <duration>] <steps>
      description: Runs the steps each time a condition, such as `bedroom.temperature_c>28`, becomes true.
    remember:
      description: Saves a preference, such as `bedroom.ac target_temp_c=24`.
    undo:
      description: Reverses your last change.
    automations:
      description: >-
        Lists all automations and held actions. If the answer has a `next` number, `from` continues
        there.
    scenes:
      arguments: "[from n]"
      description: Lists the scenes.
    timers:
      arguments: "[from n]"
      description: Lists the timers.
    rules:
      arguments: "[from n]"
      description: Lists the rules.
    memory:
      arguments: "[from n]"
      description: Lists the preferences and the suggestions.
    suggestions:
      arguments: "[from n]"
      description: Lists the rules that the firmware suggests from your habits.
    accept:
      description: Turns a suggestion into a rule.
    cancel:
      description: Removes an automation.
    forget:
      arguments: <id>
      description: Does the same as `cancel`.
    expire:
      arguments: <id> <duration>
      description: Removes an automation after a time, such as `7d`.

- title: Policy and approval
  introduction: See docs/homes.md.
  commands:
    policy:
      arguments: "[setting]"
      description: >-
        Shows the policy, or changes it. A setting is `standard`, `strict`, `rate <n>`, `wakes <n>`,
        `approver <channel> <chat>`, `clear`, or a policy rule such as `deny kind=ac`.
    pending:
      arguments: "[from n]"
      description: Lists the held actions.
    confirm:
      description: Approves a held action, and runs it.
    reject:
      description: Rejects a held action.
    dry_run:
      description: While it is on, writes are checked and reported, but no device changes.

- title: Clock and simulation
  introduction: See docs/automation.md.
  commands:
    clock:
      description: Shows the date and the time.
    clock_set:
      description: Sets the date and the time.
    clock_advance:
      arguments: <duration>
      description: Moves the clock forward, as by `90` or `10m`, and runs what becomes due.
    sim_set:
      description: Sets a field of a simulated device, such as the reading of a sensor.
    sim_fault:
      description: Makes a simulated device `offline` or `stuck`. The fault `none` repairs it.
    home_reset:
      description: >-
        Returns the simulated devices to their boot state. Without storage, it also removes every
        automation that is not in the home file.

- title: Commands that the host sends
  introduction: You need these only at a board's own terminal, or if you write your own host program.
  commands:
    home_define:
      description: Sends one line of the definition of a home.
    storage:
      description: >-
        `on` loads the saved home and keeps saving it. `off` stops saving. `ok` dismisses a warning
        about the storage.
    home_gateway:
      arguments: <host> <port> <token>
      description: Tells the firmware where the gateway to the real devices listens.
    set_gateway:
      arguments: <host> <port> <token>
      description: Does the same as `home_gateway`, except on openvela, whose agent has its own `set_gateway`.
    home_watch:
      description: Prints a notice for each audit entry, and for each change that a device reports.
    home_announce:
      description: Prints a notice whenever an action is held, approved or rejected.
    home_recall:
      arguments: clear | <change>
      description: Clears the firmware's list of recent changes, or adds a change from the history to it.
    more:
      description: Stores one piece of a line that is too long to send at once.
    last:
      description: Adds the last piece, and runs the whole line.
