<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="errors" tests="8" failures="0" errors="0" time="0.260" timestamp="2026-12-31T06:54:25">
  <testcase classname="errors" name="1: tool_call smart_light_control {&quot;room&quot;:&quot;kitchen&quot;," time="0.018"/>
  <testcase classname="errors" name="2: tool_call smart_light_control {&quot;room&quot;:&quot;garage&quot;,&quot;power&quot;:&quot;on&quot;}" time="0.011"/>
  <testcase classname="errors" name="3: tool_call smart_light_control {&quot;room&quot;:&quot;kitchen&quot;,&quot;power&quot;:&quot;on&quot;,&quot;brightness&quot;:&quot;4o&quot;}" time="0.009"/>
  <testcase classname="errors" name="4: tool_call smart_ac_control {&quot;room&quot;:&quot;bedroom&quot;,&quot;target_temp_c&quot;:45}" time="0.011"/>
  <testcase classname="errors" name="5: tool_call smart_light_control {&quot;room&quot;:&quot;bedroom&quot;,&quot;brightness&quot;:150}" time="0.007"/>
  <testcase classname="errors" name="6: tool_call unknown_tool {}" time="0.005"/>
  <testcase classname="errors" name="7: smarthome_nl order me a pizza" time="0.020"/>
  <testcase classname="errors" name="8: smarthome_nl 别开卧室灯" time="0.013"/>
</testsuite></testsuites>
