<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="model" tests="5" failures="0" errors="0" time="0.436" timestamp="2026-12-26T09:38:05">
  <testcase classname="model" name="1: ask turn on the living room light" time="0.060"/>
  <testcase classname="model" name="2: ask turn off the living room light" time="0.052"/>
  <testcase classname="model" name="3: ask turn on the living room light" time="0.058"/>
  <testcase classname="model" name="4: ask 厨房要是超过26度就制冷" time="0.063"/>
  <testcase classname="model" name="5: config_reset" time="0.014"/>
</testsuite></testsuites>
