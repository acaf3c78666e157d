# velahome as a NuttX application, for the Make build. CMakeLists.txt says the same for CMake.
include $(APPDIR)/Make.defs

PROGNAME = velahome
PRIORITY = $(CONFIG_VELAHOME_PRIORITY)
STACKSIZE = $(CONFIG_VELAHOME_STACKSIZE)
MODULE = $(CONFIG_VELAHOME)

MAINSRC = ports/posix/main.c
CSRCS = $(filter-out $(MAINSRC),$(wildcard */*.c ports/nuttx/*.c ports/posix/*.c))

CFLAGS += $(INCDIR_PREFIX)$(CURDIR)
CFLAGS += $(foreach size,REPLY HISTORY INPUT RESULT,\
	$(DEFINE_PREFIX)VH_AGENT_$(size)_SIZE=$(CONFIG_VELAHOME_$(size)_SIZE))
CFLAGS += $(DEFINE_PREFIX)VH_PROFILE_FULL=$(if $(CONFIG_VELAHOME_PROFILE_FULL),1,0)
CFLAGS += $(DEFINE_PREFIX)VH_AUDIT_CAPACITY=$(CONFIG_VELAHOME_AUDIT_CAPACITY)
CFLAGS += $(foreach part,POLICY HOMES REMOTE SCENES TIMERS RULES MEMORY STORAGE,\
	$(DEFINE_PREFIX)VH_WITH_$(part)=$(if $(CONFIG_VELAHOME_WITH_$(part)),1,0))

include $(APPDIR)/Application.mk
