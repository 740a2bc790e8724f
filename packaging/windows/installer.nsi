; Installs for one user, so it needs no administrator. package.cmake defines VERSION, STAGE and OUTPUT.
Target amd64-unicode
Name Phasor
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\Phasor"

!include MUI2.nsh
!define MUI_ICON ../../assets/desktop/phasor.ico
!define MUI_UNICON ../../assets/desktop/phasor.ico
!define MUI_WELCOMEPAGE_TEXT "Phasor shows waves and Julia sets live.$\n$\nIt will be installed for you alone, and added to the Start menu. No administrator is needed."
!define MUI_FINISHPAGE_RUN "$INSTDIR\phasor.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!define VERSIONS Software\Microsoft\Windows\CurrentVersion
!define ENTRY ${VERSIONS}\Uninstall\Phasor
!define CLASSES Software\Classes
!define TYPE Phasor.File

; Phasor joins "Open with". It takes the double click only where no program has it.
!macro AddType EXTENSION
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" ${TYPE} ""
  ReadRegStr $0 HKCR ${EXTENSION} ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" ${TYPE}
  ${EndIf}
!macroend

!macro RemoveType EXTENSION
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" ${TYPE}
  DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} $0 == ${TYPE}
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}"
!macroend

!macro ForEachType ACTION
  !insertmacro ${ACTION} .toml
  !insertmacro ${ACTION} .cu
  !insertmacro ${ACTION} .kfr
  !insertmacro ${ACTION} .xpf
  !insertmacro ${ACTION} .par
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
  SetOutPath $INSTDIR
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut /NoWorkingDir "$SMPROGRAMS\Phasor.lnk" "$INSTDIR\phasor.exe"
  WriteRegStr HKCU "${VERSIONS}\App Paths\phasor.exe" "" "$INSTDIR\phasor.exe"
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "Phasor file"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\phasor.exe,0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\phasor.exe" "%1"'
  !insertmacro ForEachType AddType
  WriteRegStr HKCU ${ENTRY} DisplayName Phasor
  WriteRegStr HKCU ${ENTRY} DisplayVersion ${VERSION}
  WriteRegStr HKCU ${ENTRY} DisplayIcon "$INSTDIR\phasor.exe"
  WriteRegStr HKCU ${ENTRY} Publisher "The Phasor authors"
  WriteRegStr HKCU ${ENTRY} UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU ${ENTRY} QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU ${ENTRY} NoModify 1
  WriteRegDWORD HKCU ${ENTRY} NoRepair 1
SectionEnd

; Only what was installed goes. Settings, unsaved work and whatever the user has saved here all stay.
Section Uninstall
  Delete "$INSTDIR\phasor.exe"
  ${If} ${FileExists} "$INSTDIR\phasor.exe"
    Abort "Close Phasor, and try again."
  ${EndIf}
  !include "${STAGE}/../removals.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Phasor.lnk"
  DeleteRegKey HKCU "${VERSIONS}\App Paths\phasor.exe"
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  !insertmacro ForEachType RemoveType
  DeleteRegKey HKCU ${ENTRY}
SectionEnd
