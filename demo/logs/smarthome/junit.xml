<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="smarthome" tests="7" failures="0" errors="0" time="0.344" timestamp="2026-12-31T06:54:24">
  <testcase classname="smarthome" name="1: smarthome_nl turn on living room light" time="0.032"/>
  <testcase classname="smarthome" name="2: smarthome_nl 把卧室空调调到二十六度" time="0.012"/>
  <testcase classname="smarthome" name="3: smarthome_nl set the kitchen light to 30 percent" time="0.011"/>
  <testcase classname="smarthome" name="4: smarthome_nl 卧室温度是多少" time="0.015"/>
  <testcase classname="smarthome" name="5: tool_call smart_light_control {&quot;room&quot;:&quot;kitchen&quot;,&quot;brightness_delta&quot;:20}" time="0.012"/>
  <testcase classname="smarthome" name="6: smarthome_nl 关掉所有的灯" time="0.014"/>
  <testcase classname="smarthome" name="7: tool_call smart_env_query {&quot;room&quot;:&quot;bedroom&quot;}" time="0.006"/>
</testsuite></testsuites>
