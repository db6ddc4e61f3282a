"""The environment and the networks, in the forms that Stable-Baselines3 takes."""

from typing import Any

import numpy as np
from gymnasium import Wrapper
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn
from torch import Tensor, nn

from searoom.records import Features
from searoom_hil.learning.environment import HelmVectorEnv, Info
from searoom_tools.training.policy.network import Critic, Policy


class Boats(VecEnv):
    """`info` is the last step's, for all the boats at once."""

    def __init__(self, env: HelmVectorEnv, seed: int) -> None:
        self.env, self._seed, self.info = env, seed, Info()
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Features:
        return self.env.reset(seed=self._seed)[0]

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        features, rewards, ended, _, self.info = self.env.step(self._actions)
        return features, rewards.astype(np.float32), ended, [{}] * self.num_envs

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *arguments: Any, indices: Any = None, **named: Any) -> list[Any]:
        return list(getattr(self.env, method_name)(*arguments, **named))

    def env_is_wrapped(self, wrapper_class: type[Wrapper[Any, Any, Any, Any]], indices: Any = None) -> list[bool]:
        return [False] * self.num_envs


class _Heads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.actor, self.critic = Policy(), Critic()
        self.forward_actor, self.forward_critic = self.actor.logits, self.critic.forward

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        return self.forward_actor(features), self.forward_critic(features)


class ActorCritic(MaskableActorCriticPolicy):
    def _build(self, lr_schedule: Schedule) -> None:
        heads, self.action_net, self.value_net = _Heads(), nn.Identity(), nn.Identity()  # type: ignore[assignment]
        self.mlp_extractor = heads  # type: ignore[assignment]
        self.optimizer = self.optimizer_class(heads.parameters(), **self.optimizer_kwargs)

    @property
    def actor(self) -> Policy:
        assert isinstance(self.mlp_extractor, _Heads)
        return self.mlp_extractor.actor
