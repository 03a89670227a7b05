package dev.hookbeans.daemon.internal;

import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.util.List;

class PowerShellRelayScriptClientIT extends RelayScriptScenarios {

    @Override
    List<String> createRelayCommand() {
        machine.getVariables().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
        machine.getVariables().put("POWERSHELL_UPDATECHECK", "Off");
        String pwsh = RepositoryFiles.resolveTool("powershell/bin/pwsh").toString();
        return List.of(pwsh, "-NoProfile", "-NonInteractive", "-File", application.getRelayScript() + ".ps1");
    }

    @Override
    void shortenStartTimeout() throws IOException {
        editFile("application.json", "\"startSeconds\":45", "\"startSeconds\":1");
    }
}
