<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="watering" tests="9" failures="0" errors="0" time="2.019" timestamp="2026-12-29T16:46:51">
  <testcase classname="watering" name="1: rule greenhouse.soil.moisture&lt;30 greenhouse.pump power=on flow=6" time="0.098"/>
  <testcase classname="watering" name="2: rule greenhouse.soil.moisture&gt;60 greenhouse.pump power=off" time="0.031"/>
  <testcase classname="watering" name="3: at 08:00" time="0.288"/>
  <testcase classname="watering" name="4: at 10:00" time="0.076"/>
  <testcase classname="watering" name="5: at 10:15" time="0.061"/>
  <testcase classname="watering" name="6: mcp_call smart_pump_control {&quot;room&quot;:&quot;greenhouse&quot;,&quot;flow&quot;:2.5}" time="0.059"/>
  <testcase classname="watering" name="7: smarthome_nl 打开温室的水泵" time="0.213"/>
  <testcase classname="watering" name="8: smarthome_nl turn off the greenhouse pump" time="0.061"/>
  <testcase classname="watering" name="9: tool_call smart_pump_control {&quot;room&quot;:&quot;greenhouse&quot;,&quot;flow&quot;:12}" time="0.075"/>
</testsuite></testsuites>
