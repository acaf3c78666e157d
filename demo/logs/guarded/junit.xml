<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="guarded" tests="15" failures="0" errors="0" time="0.448" timestamp="2026-12-31T06:54:25">
  <testcase classname="guarded" name="1: smarthome_nl 打开燃气阀" time="0.034"/>
  <testcase classname="guarded" name="2: mcp_call smart_safety_control {&quot;room&quot;:&quot;hall&quot;,&quot;device&quot;:&quot;lock&quot;,&quot;state&quot;:&quot;unlocked&quot;}" time="0.009"/>
  <testcase classname="guarded" name="3: confirm p1" time="0.011"/>
  <testcase classname="guarded" name="4: confirm p1" time="0.007"/>
  <testcase classname="guarded" name="5: scene movie living_room.light power=on brightness=10; living_room.curtain position=0; living_room.fan power=on" time="0.012"/>
  <testcase classname="guarded" name="6: sim_fault living_room.fan stuck" time="0.008"/>
  <testcase classname="guarded" name="7: scene movie" time="0.017"/>
  <testcase classname="guarded" name="8: smarthome_nl turn on the kettle in 10 minutes" time="0.015"/>
  <testcase classname="guarded" name="9: clock_advance 600" time="0.018"/>
  <testcase classname="guarded" name="10: smarthome_nl 我喜欢卧室24度" time="0.015"/>
  <testcase classname="guarded" name="11: smarthome_nl when the bedroom is over 28 °C, turn on its AC" time="0.016"/>
  <testcase classname="guarded" name="12: sim_set bedroom temperature_c=29" time="0.014"/>
  <testcase classname="guarded" name="13: clock_advance 1800" time="0.010"/>
  <testcase classname="guarded" name="14: timer at 07:00 weekdays bedroom.light power=on" time="0.009"/>
  <testcase classname="guarded" name="15: at Monday 07:00" time="0.015"/>
</testsuite></testsuites>
