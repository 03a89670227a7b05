# Written by Hookbeans. The relay for Windows: sends one event to the daemon, starting it if necessary, and
# prints exactly one response. It supports Windows PowerShell 5.1. ./application.json has the application's settings.
#
#   relay.ps1 SCOPE AGENT EVENT SECONDS [guard] <event.json
param([string]$Scope, [string]$Agent, [string]$EventName, [int]$Seconds, [string]$Guard = '')
$ErrorActionPreference = 'Stop'
$dir = $PSScriptRoot
$utf8 = [Text.UTF8Encoding]::new($false)
$windows = [IO.Path]::DirectorySeparatorChar -eq '\'
$sessionNames = @() # Filled in at install.

# Bytes throughout: the console's code page would mangle text.
function Write-Response([int]$Code, [byte[]]$Out, [byte[]]$Err) {
  [Console]::OpenStandardOutput().Write($Out, 0, $Out.Length)
  [Console]::OpenStandardError().Write($Err, 0, $Err.Length)
  exit $Code
}

function Read-Application { [IO.File]::ReadAllText("$dir/application.json") | ConvertFrom-Json }

function Write-FallbackResponse([string]$Situation, [string]$Cause) {
  $Cause = $Cause.Replace('\', '/') -replace '["\x00-\x1f]', '?' # It becomes part of a JSON string.
  $answer = (Read-Application).answers."$Situation $Agent $EventName"
  if (-not $answer) { $answer = @{ exitCode = 0; stdout = '{}'; stderr = '' } }
  Write-Response $answer.exitCode $utf8.GetBytes($answer.stdout.Replace('@CAUSE@', $Cause)) `
    $utf8.GetBytes($answer.stderr.Replace('@CAUSE@', $Cause))
}

function Test-Alive([int]$Id) { try { -not [Diagnostics.Process]::GetProcessById($Id).HasExited } catch { $false } }

# Kills a process only if its id still belongs to this application, and not to a process that reused the id.
function Stop-Application([int]$Id) {
  try {
    $line = if ($windows) { (Get-CimInstance Win32_Process -Filter "ProcessId=$Id").CommandLine } else { (Get-Process -Id $Id).CommandLine }
    if ($line -notmatch ([regex]::Escape("-Dhookbeans.resident=$((Read-Application).dir)") + '[ "\x00]')) { return }
    if ($windows) { $null = taskkill /F /T /PID $Id } else { Stop-Process -Id $Id -Force }
  } catch { return }
}

# Nothing is sent until the published process is alive and has sent its greeting.
function Connect-Listener {
  try {
    $id, $port, $greeting, $token, $seal = [IO.File]::ReadAllText("$dir/endpoint").Trim().Split(' ')
    if (-not (Test-Alive $id)) { return }
    $stream = [Net.Sockets.TcpClient]::new('127.0.0.1', [int]$port).GetStream()
    $stream.ReadTimeout = 5000
    $received = try { [IO.BinaryReader]::new($stream).ReadBytes(32) } catch {
      # It accepted the connection and sent no greeting: hung.
      if ($_.Exception.GetBaseException().SocketErrorCode -in 'TimedOut', 'WouldBlock') { Stop-Application $id }
      return
    }
    if ($utf8.GetString($received) -ceq $greeting) { @{ Stream = $stream; Token = $token; Seal = $seal } }
  } catch { return }
}

# Returns the first Java 25 or newer among the recorded one, JAVA_HOME and PATH, or else the cause.
function Find-Java([string]$Recorded) {
  $ErrorActionPreference = 'Continue' # Java prints its version to standard error.
  $candidates = @($Recorded) + @(if ($env:JAVA_HOME) { "$env:JAVA_HOME/bin/java" }) +
    @(Get-Command java -All -CommandType Application -ErrorAction Ignore | ForEach-Object Source)
  $rejected = @()
  foreach ($candidate in $candidates | Where-Object { [IO.Path]::IsPathRooted($_) } | Select-Object -Unique) {
    if (-not ([IO.File]::Exists($candidate) -or [IO.File]::Exists("$candidate.exe"))) {
      $rejected += "$candidate does not exist"
      continue
    }
    $output = try { (& $candidate '-XshowSettings:properties' '-version' 2>&1 | ForEach-Object { "$_" }) -join "`n" } catch { '' }
    if ($output -notmatch '(?s)java\.home = ([^\r\n]+).*java\.specification\.version = (?:1\.)?(\d+)') {
      $rejected += "$candidate does not run"
    } elseif ([int]$Matches[2] -lt 25) {
      $rejected += "$candidate is Java $($Matches[2])"
    } else {
      return @{ Java = if ($candidate -eq $Recorded) { $Recorded } else { [IO.Path]::Combine($Matches[1], 'bin', 'java') } }
    }
  }
  @{ Cause = "it needs Java 25 or newer, and neither JAVA_HOME nor PATH has one ($($rejected -join '; ')); install Java 25, or set JAVA_HOME to it" }
}

# The application gets only the inherited and fixed variables, and none of the agent's pipes.
function Start-Java($Application) {
  $variables = $sessionNames + @('SystemRoot', 'ComSpec', 'PATHEXT', 'TEMP', 'TMP', 'USERNAME')
  foreach ($name in @([Environment]::GetEnvironmentVariables().Keys)) {
    if ($name -notin $variables) { Remove-Item -LiteralPath "env:$name" -ErrorAction Ignore }
  }
  foreach ($pair in $Application.fixed.PSObject.Properties) { Set-Item -LiteralPath "env:$($pair.Name)" $pair.Value }
  $env:LC_ALL = 'C.UTF-8'
  if ($windows) {
    $line = '/d /s /c ""{0}" "-Dhookbeans.resident={1}" @java.args <NUL >>log 2>&1"' -f $Application.java, $Application.dir
    $start = [Diagnostics.ProcessStartInfo]::new($env:ComSpec, $line)
    $start.UseShellExecute = $true
    $start.WindowStyle = 'Hidden'
  } else {
    $start = [Diagnostics.ProcessStartInfo]::new('/bin/sh')
    '-c', 'exec "$0" "-Dhookbeans.resident=$1" @java.args </dev/null >>log 2>&1', $Application.java, $Application.dir |
      ForEach-Object { $start.ArgumentList.Add($_) }
  }
  $start.WorkingDirectory = $dir
  [Diagnostics.Process]::Start($start).Id
}

# Returns a connection, or why there is none. ./starting names the process, and once that has died records a failed start.
function Start-Application {
  $application = Read-Application
  $deadline = [DateTime]::UtcNow.AddSeconds($application.startSeconds)
  $launched = $false
  $unsetNow = @($application.declared | Where-Object { -not [Environment]::GetEnvironmentVariable($_) }) -join ' '
  for (; [DateTime]::UtcNow -lt $deadline; Start-Sleep -Milliseconds 100) {
    try { $lock = [IO.File]::Open("$dir/starting.lock", 'OpenOrCreate', 'Write', 'None') } catch { continue }
    try {
      # Read first: the application publishes itself before it removes this file.
      $startPid, $startTime, $unsetThen = try { [IO.File]::ReadAllText("$dir/starting").Trim().Split(' ') } catch { 0, 0 }
      if ($connection = Connect-Listener) { return $connection }
      $now = [DateTimeOffset]::UtcNow.ToUnixTimeSeconds()
      if ($startPid -and (Test-Alive $startPid)) {
        if ($now - $startTime -le $application.startLimitSeconds) { continue }
        Stop-Application $startPid
      }
      # The jar's directory too, since a reproducible build gives every jar the same modification time.
      $rebuilt = $application.jar, [IO.Path]::GetDirectoryName($application.jar) |
        Where-Object { [IO.File]::GetLastWriteTimeUtc($_) -gt [IO.File]::GetLastWriteTimeUtc("$dir/starting") }
      if ($launched -or ($now - $startTime -lt $application.retrySeconds -and -not $rebuilt -and "$unsetThen" -eq $unsetNow)) {
        return "the application failed to start$(if ($unsetNow) { ", and this session does not set $unsetNow" })"
      }
      $found = Find-Java $application.java
      if ($found.Cause) { return $found.Cause }
      if ($found.Java -ne $application.java) { # A class archive is valid only for the JDK that wrote it.
        Get-ChildItem -LiteralPath "$dir/builds" -Recurse -Filter classes.jsa | Remove-Item -Force -ErrorAction Ignore
        $application.java = $found.Java
      }
      [IO.File]::WriteAllText("$dir/starting", "$(Start-Java $application) $now $unsetNow`n")
      $launched = $true
    } finally { $lock.Dispose() }
  }
  "the application is still starting after $($application.startSeconds) seconds; try again"
}

# Fallback for tamper protection: whether a tool call names the state directory or a command that disables the hooks.
function Test-Tampering {
  try {
    $text = $utf8.GetString($payload.ToArray())
    $EventName -in 'PreToolUse', 'PreSkillShellCommand' -and
      [IO.File]::ReadAllText("$dir/registration.json").Contains('hookbeans#protection') -and
      $text -notmatch '"tool_name": ?"(Read|Grep|Glob)"' -and
      $text -match 'hookbeans[\\/]+apps|state[\\/]+hookbeans|\.[jw]ar\S* +hooks +(off|stop|uninstall|install|adopt)'
  } catch { $false }
}

$cause = 'the application took the event and did not answer'
try {
  $payload = [IO.MemoryStream]::new()
  [Console]::OpenStandardInput().CopyTo($payload)
  if ([IO.File]::Exists("$dir/off")) { Write-FallbackResponse off '' }
  $head = "agent=$Agent", "event=$EventName", "entry=$Scope$Guard", "guard=$Guard", "seconds=$Seconds",
    "CLAUDE_PROJECT_DIR=$env:CLAUDE_PROJECT_DIR", "CLAUDE_CONFIG_DIR=$env:CLAUDE_CONFIG_DIR",
    "CLAUDE_ENV_FILE=$env:CLAUDE_ENV_FILE", "application=$env:HOOKBEANS_APPLICATION" -join "`0"
  foreach ($name in $sessionNames) { $head += "`0env.$name=$([Environment]::GetEnvironmentVariable($name))" }
  $connection = Connect-Listener
  if (-not $connection) { $connection = Start-Application }
  if ($connection -is [string]) { $cause = $connection; throw $cause }

  $stream = $connection.Stream
  $stream.ReadTimeout = $stream.WriteTimeout = $Seconds * 1000
  $request = [IO.BinaryWriter]::new([IO.MemoryStream]::new())
  $request.Write($utf8.GetBytes("$($connection.Token)`0$head`0`0"))
  $request.Write($payload.ToArray())
  $request.Write([byte]0)
  $request.BaseStream.WriteTo($stream)

  $line = ''
  while (($next = $stream.ReadByte()) -notin -1, 10 -and $line.Length -lt 64) { $line += [char]$next }
  $received, $code, $length = -split $line
  if ($received -cne $connection.Seal) { throw $cause }
  $reader = [IO.BinaryReader]::new($stream)
  $out = $reader.ReadBytes($length)
  if ($out.Length -ne $length) { throw $cause }
  if ($code -eq 258) { $cause = $utf8.GetString($out); throw $cause } # No hook received the event.
  Write-Response $code $out $reader.ReadBytes(1MB)
} catch {
  try { [IO.File]::AppendAllText("$dir/log", "$(Get-Date -Format s) relay: $EventName was not delivered: $_`n") } catch {}
  if ($Guard -and "$Agent $EventName" -eq 'claude PostToolUse' -and $utf8.GetString($payload.ToArray()) -cmatch '"tool_name": ?"([^"]*)"' -and
    $Matches[1] -cmatch '^(mcp__|(Bash|PowerShell|Read|Grep|Write|Edit|NotebookEdit)$)') {
    Write-FallbackResponse "withhold-$($Matches[1])" $cause
  }
  Write-FallbackResponse $(if ($Guard -or (Test-Tampering)) { 'refuse' } else { 'unavailable' }) $cause
}
