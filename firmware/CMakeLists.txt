# velahome as a NuttX application, for the CMake build. Makefile says the same for Make.
if(CONFIG_VELAHOME)
  set(main ${CMAKE_CURRENT_LIST_DIR}/ports/posix/main.c)
  file(GLOB sources CONFIGURE_DEPENDS */*.c ports/nuttx/*.c ports/posix/*.c)
  list(REMOVE_ITEM sources ${main})

  set(sizes VH_AUDIT_CAPACITY=${CONFIG_VELAHOME_AUDIT_CAPACITY})
  if(CONFIG_VELAHOME_PROFILE_FULL)
    list(APPEND sizes VH_PROFILE_FULL=1)
  else()
    list(APPEND sizes VH_PROFILE_FULL=0)
  endif()
  foreach(size REPLY HISTORY INPUT RESULT)
    list(APPEND sizes VH_AGENT_${size}_SIZE=${CONFIG_VELAHOME_${size}_SIZE})
  endforeach()

  set(parts)
  foreach(part POLICY HOMES REMOTE SCENES TIMERS RULES MEMORY STORAGE)
    if(CONFIG_VELAHOME_WITH_${part})
      list(APPEND parts VH_WITH_${part}=1)
    else()
      list(APPEND parts VH_WITH_${part}=0)
    endif()
  endforeach()

  # NuttX takes the first source for the one that holds main().
  nuttx_add_application(
    NAME velahome
    PRIORITY ${CONFIG_VELAHOME_PRIORITY}
    STACKSIZE ${CONFIG_VELAHOME_STACKSIZE}
    MODULE ${CONFIG_VELAHOME}
    SRCS ${main} ${sources}
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}
    DEFINITIONS ${sizes} ${parts})
endif()
