version: 1
source:
  kind: recorded
  provider: llama.cpp
  model: SmolLM2-1.7B-Instruct
  upstream: http://127.0.0.1:9932/v1
exchanges:
- user: 'A small assistant controls a smart home by calling tools. Below are some requests, the device

    states that each should have led to, and the calls that the assistant made.


    It got these right:


    Request: Switch on the light in the kitchen, please.

    Expected: {"kitchen.light":[{"power":"on"}]}

    Calls: smart_light_control {"room":"kitchen","power":"on"}


    Request: The living room lamp is giving me a headache, it is so harsh.

    Expected: {"living_room.light":[{"brightness":"down"},{"power":"off"}]}

    Calls: smart_light_control {"room":"living_room","brightness_delta":-20}


    Request: 客厅的灯再暗一些。

    Expected: {"living_room.light":[{"power":"on","brightness":"down"}]}

    Calls: smart_light_control {"room":"living_room","brightness_delta":-20}


    It got these wrong:


    Request: Shut off the bedroom air conditioner.

    Expected: {"bedroom.ac":[{"power":"off"}]}

    Calls: smart_ac_control {"room":"bedroom"}


    Request: Set the kitchen light to 45 percent.

    Expected: {"kitchen.light":[{"power":"on","brightness":45}]}

    Calls: smart_light_control {"room":"kitchen","brightness_delta":20}


    Request: I can''t see what I''m chopping in the kitchen.

    Expected: {"kitchen.light":[{"power":"on"}]}

    Calls: smart_light_control {"room":"kitchen"}


    Request: I''m shivering under the blanket in the bedroom.

    Expected: {"bedroom.ac":[{"power":"on","target_temp_c":"up"},{"power":"off"}]}

    Calls: smart_light_control {"room":"bedroom","brightness_delta":-20}


    Request: My neighbour leaves all her lights on at night, can you believe it?

    Expected: no change

    Calls: smart_light_control {"room":"all","power":"on"}


    Request: 卧室空调设成二十七度。

    Expected: {"bedroom.ac":[{"power":"on","target_temp_c":27}]}

    Calls: smart_ac_control {"room":"bedroom","power":"on"}


    Request: 打开厨房的灯，再把卧室空调关了。

    Expected: {"kitchen.light":[{"power":"on"}],"bedroom.ac":[{"power":"off"}]}

    Calls: smart_light_control {"room":"kitchen","power":"on"}; smart_ac_control {"room":"bedroom"}


    Request: 客厅黑咕隆咚的，啥也看不见。

    Expected: {"living_room.light":[{"power":"on"}]}

    Calls: smart_light_control {"room":"living_room","power":"off"}


    Request: 在客厅坐着都出一身汗。

    Expected: {"living_room.ac":[{"power":"on","mode":"cool","target_temp_c":[16,26]}]}

    Calls: smart_light_control {"room":"living_room","brightness_delta":-20}


    Request: 把书房的灯打开。

    Expected: no change

    Calls: smart_light_control {"room":"living_room","power":"on"}


    Write instructions that would help the assistant with requests like those that it got wrong.

    Give at most eight short, general rules as a numbered list. Start with the line "# Home rules".

    Answer with the Markdown alone.'
  reply:
    content: '# Home rules

      1. Always specify the room and the action you want to take.

      2. Use the correct verb for the action you want to perform.

      3. If you want to change the brightness or power of a light, use the brightness_delta or power parameters.

      4. If you want to change the mode of a thermostat, use the mode parameter.

      5. If you want to set a target temperature for an air conditioner, use the target_temp_c parameter.

      6. If you want to turn off a device, use the power parameter with a value of "off".

      7. If you want to turn off a device and set a new target temperature, use the power parameter with a value of "off" and the target_temp_c parameter.

      8. If you want to turn off a device and set a new mode, use the power parameter with a value of "off" and the mode parameter.'
