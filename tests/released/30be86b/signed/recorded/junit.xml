<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="recorded" tests="3" failures="0" errors="0" time="0.060" timestamp="2026-12-29T10:26:40">
  <testcase classname="recorded" name="1: ask turn on the living room light" time="0.013"/>
  <testcase classname="recorded" name="2: ask what is the temperature in the bedroom?" time="0.011"/>
  <testcase classname="recorded" name="3: ask turn off the bedroom air conditioner" time="0.011"/>
</testsuite></testsuites>
