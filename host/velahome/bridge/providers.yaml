# What each provider accepts, from its own documentation. Names and rules age: see `checked`.
#
#   url, model      the base URL and the default model
#   key_variables   read after VELAHOME_API_KEY; a provider without any needs no key
#   current         the names offered in place of a `retired` one
#   no_balance      [status, code] pairs that mean "out of balance", as 402 does everywhere
#   statuses        what a status means here, where that is unusual
#   rules           applied in order to models that match `models` (a regular expression):
#     default         fields added unless the client set one of `unless` (or the field itself)
#     remove, rename  fields that the provider refuses, or knows by another name
#     fill            fields of assistant messages that become "" when missing or null
#     when            the rule applies only to requests that have this field
version: 1
checked: "2026-12"
providers:
  deepseek:
    url: https://api.deepseek.com/v1
    model: deepseek-flash
    key_variables: [DEEPSEEK_API_KEY]
    current: [deepseek-flash, deepseek-v4-pro]
    retired: [deepseek-chat, deepseek-reasoner]
    rules:
      - default: {thinking: {type: disabled}}
        unless: [reasoning_effort]
        rename: {max_completion_tokens: max_tokens}
        fill: [reasoning_content]
  mimo:
    url: https://api.xiaomimimo.com/v1
    model: mimo-v2.6-flash
    key_variables: [MIMO_API_KEY]
    current: [mimo-v2.6-flash]
    retired: [mimo-v2-flash, mimo-v2.5]
    statuses: {421: the content filter refused the request}
    rules:
      - default: {thinking: {type: disabled}}
        rename: {max_tokens: max_completion_tokens}
        fill: [content, reasoning_content]
  qwen:
    url: https://dashscope.aliyuncs.com/compatible-mode/v1
    model: qwen-plus
    key_variables: [DASHSCOPE_API_KEY]
    current: [qwen-plus, qwen-flash]
    retired: [qwen-turbo]
    no_balance: [[400, Arrearage]]
    rules:
      - default: {enable_thinking: false}
  kimi:
    url: https://api.moonshot.cn/v1
    model: kimi-k3
    key_variables: [MOONSHOT_API_KEY]
    no_balance: [[429, exceeded_current_quota_error]]
    rules:
      - remove: [temperature]
        fill: [reasoning_content]
      - models: 'kimi-k2\.[56]$'
        default: {thinking: {type: disabled}}
      - models: 'kimi-k[3-9]' # these cannot stop thinking
        default: {reasoning_effort: low}
  glm:
    url: https://open.bigmodel.cn/api/paas/v4
    model: glm-5.3
    key_variables: [ZAI_API_KEY, ZHIPUAI_API_KEY]
    no_balance: [[429, "1113"]]
    rules:
      - rename: {max_completion_tokens: max_tokens}
      - models: 'glm-(4|5(\.[0-2])?(-|$))'
        default: {thinking: {type: disabled}}
      - models: 'glm-(5\.([3-9]|\d\d)|[6-9])' # these cannot stop thinking
        default: {reasoning_effort: low}
  openai:
    url: https://api.openai.com/v1
    model: gpt-6-luna
    key_variables: [OPENAI_API_KEY]
    no_balance: [[429, credit_balance_exhausted], [429, insufficient_quota]]
    rules:
      - rename: {max_tokens: max_completion_tokens}
      - models: 'gpt-6([.-]|$)' # with tools, this endpoint takes no reasoning
        when: tools
        default: {reasoning_effort: none}
  gemini:
    url: https://generativelanguage.googleapis.com/v1beta/openai
    model: gemini-3.6-flash
    key_variables: [GEMINI_API_KEY]
    rules:
      - default: {reasoning_effort: low}
  openrouter:
    url: https://openrouter.ai/api/v1
    model: openrouter/auto
    key_variables: [OPENROUTER_API_KEY]
  ollama:
    url: http://127.0.0.1:11434/v1
    rules: # a small model makes more wrong calls when it samples
      - default: {temperature: 0}
        when: tools
  llama.cpp:
    url: http://127.0.0.1:9931/v1
    model: default
    rules:
      - default: {temperature: 0}
        when: tools
  custom:
    model: default
