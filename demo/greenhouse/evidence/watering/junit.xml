<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="watering" tests="9" failures="0" errors="0" time="0.446" timestamp="2026-12-31T06:54:43">
  <testcase classname="watering" name="1: rule greenhouse.soil.moisture&lt;30 greenhouse.pump power=on flow=6" time="0.018"/>
  <testcase classname="watering" name="2: rule greenhouse.soil.moisture&gt;60 greenhouse.pump power=off" time="0.012"/>
  <testcase classname="watering" name="3: at 08:00" time="0.053"/>
  <testcase classname="watering" name="4: at 10:00" time="0.014"/>
  <testcase classname="watering" name="5: at 10:15" time="0.012"/>
  <testcase classname="watering" name="6: mcp_call smart_pump_control {&quot;room&quot;:&quot;greenhouse&quot;,&quot;flow&quot;:2.5}" time="0.009"/>
  <testcase classname="watering" name="7: smarthome_nl 打开温室的水泵" time="0.034"/>
  <testcase classname="watering" name="8: smarthome_nl turn off the greenhouse pump" time="0.014"/>
  <testcase classname="watering" name="9: tool_call smart_pump_control {&quot;room&quot;:&quot;greenhouse&quot;,&quot;flow&quot;:12}" time="0.015"/>
</testsuite></testsuites>
