appId: app.effortscope
productName: Effortscope
icon: resources/icons/icon.png
artifactName: effortscope-${version}-${os}-${arch}.${ext}
publish: null
# better-sqlite3 carries one Node-API binary a system, which Electron loads as it is.
npmRebuild: false
files:
  - out
  - '!out/main/cli.cjs'
  - '!node_modules/**'
  - node_modules/better-sqlite3/{package.json,LICENSE,lib/**}
  - node_modules/better-sqlite3/prebuilds/${platform}-${arch}.node
asarUnpack:
  - '**/*.node'
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true
mac:
  category: public.app-category.developer-tools
  target: dmg
win:
  target: nsis
linux:
  category: Development
  executableName: effortscope
  target: AppImage
